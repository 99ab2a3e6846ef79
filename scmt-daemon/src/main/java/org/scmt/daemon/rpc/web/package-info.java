/** The HTTP API, which calls the same actions as Invoked, and the dashboard that uses it. */
@NullMarked
package org.scmt.daemon.rpc.web;

import org.jspecify.annotations.NullMarked;
