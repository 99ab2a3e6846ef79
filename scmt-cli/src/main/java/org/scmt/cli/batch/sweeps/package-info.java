/** Starting a sweep's driver, and showing what it does. */
@NullMarked
package org.scmt.cli.batch.sweeps;

import org.jspecify.annotations.NullMarked;
