/** Tests on a host's state, as in temp>70, for filters and alerts. */
@NullMarked
package org.scmt.daemon.base.conditions;

import org.jspecify.annotations.NullMarked;
