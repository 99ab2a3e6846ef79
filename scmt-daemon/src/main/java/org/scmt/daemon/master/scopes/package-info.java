/** Which nodes a plugin or a declaration is for. */
@NullMarked
package org.scmt.daemon.master.scopes;

import org.jspecify.annotations.NullMarked;
