/** What is measured on a host, and how the kernel's counters become it. */
@NullMarked
package org.scmt.daemon.monitoring.metrics;

import org.jspecify.annotations.NullMarked;
