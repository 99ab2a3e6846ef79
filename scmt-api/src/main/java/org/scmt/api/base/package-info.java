/** What every area uses. */
@NullMarked
package org.scmt.api.base;

import org.jspecify.annotations.NullMarked;
