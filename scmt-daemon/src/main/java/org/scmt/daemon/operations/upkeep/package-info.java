/** Upkeep operations that an admin requests: reboots, upgrades, poweroff, renumbering and removal. */
@NullMarked
package org.scmt.daemon.operations.upkeep;

import org.jspecify.annotations.NullMarked;
