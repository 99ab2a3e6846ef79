/** Boards, their cards and their keys. */
@NullMarked
package org.scmt.api.nodes;

import org.jspecify.annotations.NullMarked;
