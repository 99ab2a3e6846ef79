/** The node-monitor messages of Scalable Systems Software, which schedulers use. */
@NullMarked
package org.scmt.daemon.monitoring.query;

import org.jspecify.annotations.NullMarked;
