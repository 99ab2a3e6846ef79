/** Other clusters. */
@NullMarked
package org.scmt.cli.federation;

import org.jspecify.annotations.NullMarked;
