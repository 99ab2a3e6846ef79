/** The packages, files and services that nodes must have. The plugin "declared" applies them. */
@NullMarked
package org.scmt.daemon.master.declarations;

import org.jspecify.annotations.NullMarked;
