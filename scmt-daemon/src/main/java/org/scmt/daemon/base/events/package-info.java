/** The record of what happened, for people. */
@NullMarked
package org.scmt.daemon.base.events;

import org.jspecify.annotations.NullMarked;
