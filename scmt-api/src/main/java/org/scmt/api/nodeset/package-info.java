/** Node sets in ClusterShell's syntax. */
@NullMarked
package org.scmt.api.nodeset;

import org.jspecify.annotations.NullMarked;
