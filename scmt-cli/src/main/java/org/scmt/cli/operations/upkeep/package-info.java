/** Reboots, upgrades, renumbering and removal. */
@NullMarked
package org.scmt.cli.operations.upkeep;

import org.jspecify.annotations.NullMarked;
