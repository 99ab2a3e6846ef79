/** Step files: when they run, and what they depend on. */
@NullMarked
package org.scmt.daemon.master.steps;

import org.jspecify.annotations.NullMarked;
