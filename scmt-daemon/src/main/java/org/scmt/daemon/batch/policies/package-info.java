/** Node policies: the conditions under which a board with other duties takes jobs. */
@NullMarked
package org.scmt.daemon.batch.policies;

import org.jspecify.annotations.NullMarked;
