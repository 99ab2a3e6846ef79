/** Setting up the master, steps and plugins. */
@NullMarked
package org.scmt.cli.master;

import org.jspecify.annotations.NullMarked;
