/** The driver: the user's own process on the master, which leads a sweep's workers through its plan. */
@NullMarked
package org.scmt.sweep.run;

import org.jspecify.annotations.NullMarked;
