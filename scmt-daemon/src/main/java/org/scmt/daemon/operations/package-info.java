/** What an admin does on the nodes: commands, users, reboots, removals and doctor. The entry class is OperationsArea. It knows no plugin by name. */
@NullMarked
package org.scmt.daemon.operations;

import org.jspecify.annotations.NullMarked;
