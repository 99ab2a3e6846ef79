/** Backups, and the way back from one. */
@NullMarked
package org.scmt.daemon.backup;

import org.jspecify.annotations.NullMarked;
