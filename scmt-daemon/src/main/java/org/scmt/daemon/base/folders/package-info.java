/** Snapshots of folders, so that what was planned is what gets sent. */
@NullMarked
package org.scmt.daemon.base.folders;

import org.jspecify.annotations.NullMarked;
