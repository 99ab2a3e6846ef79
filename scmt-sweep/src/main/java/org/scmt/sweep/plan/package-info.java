/** The language of plan files, in both dialects, and the jobs that a plan stands for. */
@NullMarked
package org.scmt.sweep.plan;

import org.jspecify.annotations.NullMarked;
