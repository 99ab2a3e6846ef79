/** Other clusters. */
@NullMarked
package org.scmt.api.federation;

import org.jspecify.annotations.NullMarked;
