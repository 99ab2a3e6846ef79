/** Backup and restore. */
@NullMarked
package org.scmt.daemon.recovery.backup;

import org.jspecify.annotations.NullMarked;
