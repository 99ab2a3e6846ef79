/** Small helpers that several packages use. */
@NullMarked
package org.scmt.daemon.base.common;

import org.jspecify.annotations.NullMarked;
