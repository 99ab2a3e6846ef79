/** Node sets in ClusterShell's syntax. */
@NullMarked
package org.scmt.api.base.nodeset;

import org.jspecify.annotations.NullMarked;
