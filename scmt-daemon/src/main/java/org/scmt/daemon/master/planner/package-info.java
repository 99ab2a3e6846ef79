/** Pure functions that compute the pending steps from the desired state and the ledger. */
@NullMarked
package org.scmt.daemon.master.planner;

import org.jspecify.annotations.NullMarked;
