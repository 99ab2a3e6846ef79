/** What every area uses. */
@NullMarked
package org.scmt.cli.base;

import org.jspecify.annotations.NullMarked;
