/** Work that an admin asks for once: reboots, upgrades and new names. */
@NullMarked
package org.scmt.daemon.operations.upkeep;

import org.jspecify.annotations.NullMarked;
