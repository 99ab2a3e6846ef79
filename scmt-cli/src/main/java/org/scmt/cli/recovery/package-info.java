/** Backups and the standby. */
@NullMarked
package org.scmt.cli.recovery;

import org.jspecify.annotations.NullMarked;
