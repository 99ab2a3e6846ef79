/** The commands for images and network boot. */
@NullMarked
package org.scmt.cli.operations.netboot;

import org.jspecify.annotations.NullMarked;
