/** Surviving the loss of the master, by backups and by a standby. The entry class is RecoveryArea. It knows nothing of upkeep or jobs. */
@NullMarked
package org.scmt.daemon.recovery;

import org.jspecify.annotations.NullMarked;
