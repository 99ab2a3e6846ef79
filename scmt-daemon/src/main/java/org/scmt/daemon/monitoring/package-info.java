/** Measures the hosts, keeps their history and sends alerts. The entry class is MonitoringArea. It changes no node, and knows nothing of jobs. */
@NullMarked
package org.scmt.daemon.monitoring;

import org.jspecify.annotations.NullMarked;
