/** Unpacks images, and decides which board boots which. */
@NullMarked
package org.scmt.daemon.operations.netboot;

import org.jspecify.annotations.NullMarked;
