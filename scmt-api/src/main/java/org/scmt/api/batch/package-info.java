/** Jobs, queues and sweeps. */
@NullMarked
package org.scmt.api.batch;

import org.jspecify.annotations.NullMarked;
