/** Two masters on one database: the lease that elects one, and the files that both need. */
@NullMarked
package org.scmt.daemon.recovery.standby;

import org.jspecify.annotations.NullMarked;
