/** What an admin does on the nodes. */
@NullMarked
package org.scmt.cli.operations;

import org.jspecify.annotations.NullMarked;
