/** The handlers for jobs, sweeps and queues. */
@NullMarked
package org.scmt.daemon.batch.actions;

import org.jspecify.annotations.NullMarked;
