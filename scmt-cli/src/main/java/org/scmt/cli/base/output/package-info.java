/** Tables and live progress. */
@NullMarked
package org.scmt.cli.base.output;

import org.jspecify.annotations.NullMarked;
