/** Setting up the master, steps and plugins. */
@NullMarked
package org.scmt.api.master;

import org.jspecify.annotations.NullMarked;
