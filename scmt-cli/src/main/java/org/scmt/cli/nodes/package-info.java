/** Boards, their cards and their keys. */
@NullMarked
package org.scmt.cli.nodes;

import org.jspecify.annotations.NullMarked;
