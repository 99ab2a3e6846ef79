/** Listing, approving, grouping and draining nodes. */
@NullMarked
package org.scmt.daemon.operations.membership;

import org.jspecify.annotations.NullMarked;
