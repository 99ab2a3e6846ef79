/** The upkeep that admins have asked for, and that is not finished. */
@NullMarked
package org.scmt.daemon.nodes.backlog;

import org.jspecify.annotations.NullMarked;
