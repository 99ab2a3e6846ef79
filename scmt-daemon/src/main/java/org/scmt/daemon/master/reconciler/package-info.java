/** The reconciler, which runs the plan's pending steps. */
@NullMarked
package org.scmt.daemon.master.reconciler;

import org.jspecify.annotations.NullMarked;
