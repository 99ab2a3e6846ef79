/** Computes a host's metrics from the kernel's counters. */
@NullMarked
package org.scmt.daemon.monitoring.metrics;

import org.jspecify.annotations.NullMarked;
