/** Metrics, alerts and events. */
@NullMarked
package org.scmt.api.monitoring;

import org.jspecify.annotations.NullMarked;
