/** The commands for the cluster file. */
@NullMarked
package org.scmt.cli.operations.apply;

import org.jspecify.annotations.NullMarked;
