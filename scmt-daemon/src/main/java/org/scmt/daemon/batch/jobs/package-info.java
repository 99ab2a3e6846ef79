/** Jobs, sweeps, frameworks and queues, as they are stored. */
@NullMarked
package org.scmt.daemon.batch.jobs;

import org.jspecify.annotations.NullMarked;
