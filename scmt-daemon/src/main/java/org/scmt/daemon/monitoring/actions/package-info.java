/** The handlers for metrics and events. */
@NullMarked
package org.scmt.daemon.monitoring.actions;

import org.jspecify.annotations.NullMarked;
