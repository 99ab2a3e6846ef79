/** Pure functions from what is wanted and what was done to the steps that are owed. */
@NullMarked
package org.scmt.daemon.master.planner;

import org.jspecify.annotations.NullMarked;
