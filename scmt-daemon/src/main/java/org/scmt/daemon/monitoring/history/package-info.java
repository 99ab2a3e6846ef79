/** A year of metrics, in files that never grow. */
@NullMarked
package org.scmt.daemon.monitoring.history;

import org.jspecify.annotations.NullMarked;
