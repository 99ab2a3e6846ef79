/** Backups and the standby. */
@NullMarked
package org.scmt.api.recovery;

import org.jspecify.annotations.NullMarked;
