/** Files that people and other programs give and take. */
@NullMarked
package org.scmt.cli.formats;

import org.jspecify.annotations.NullMarked;
