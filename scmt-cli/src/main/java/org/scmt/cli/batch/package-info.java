/** Jobs, queues and sweeps. */
@NullMarked
package org.scmt.cli.batch;

import org.jspecify.annotations.NullMarked;
