/** What is measured on a host, and how the kernel's counters become it. */
@NullMarked
package org.scmt.daemon.metrics;

import org.jspecify.annotations.NullMarked;
