/** Backups, and the way back from one. */
@NullMarked
package org.scmt.daemon.recovery.backup;

import org.jspecify.annotations.NullMarked;
