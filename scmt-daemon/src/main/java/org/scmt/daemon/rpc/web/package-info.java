/** The second door to the actions: the HTTP API, and the dashboard that uses it. */
@NullMarked
package org.scmt.daemon.rpc.web;

import org.jspecify.annotations.NullMarked;
