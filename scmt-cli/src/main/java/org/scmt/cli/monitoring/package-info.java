/** Metrics, alerts and events. */
@NullMarked
package org.scmt.cli.monitoring;

import org.jspecify.annotations.NullMarked;
