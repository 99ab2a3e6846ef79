/** Evaluates the alert rules, and sends each alert once. */
@NullMarked
package org.scmt.daemon.monitoring.alerts;

import org.jspecify.annotations.NullMarked;
