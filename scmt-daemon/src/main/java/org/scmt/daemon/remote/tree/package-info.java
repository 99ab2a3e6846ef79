/** The relay tree, in which nodes pass samples and output up to the master. */
@NullMarked
package org.scmt.daemon.remote.tree;

import org.jspecify.annotations.NullMarked;
