/** The reconciler, which runs whatever the plan says is owed. */
@NullMarked
package org.scmt.daemon.master.reconciler;

import org.jspecify.annotations.NullMarked;
