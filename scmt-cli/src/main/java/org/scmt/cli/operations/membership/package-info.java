/** Listing, approving, grouping and draining nodes. */
@NullMarked
package org.scmt.cli.operations.membership;

import org.jspecify.annotations.NullMarked;
