/** People's commands, run on many nodes at once. */
@NullMarked
package org.scmt.daemon.runs;

import org.jspecify.annotations.NullMarked;
