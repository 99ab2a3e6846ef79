/** Adding and removing users. */
@NullMarked
package org.scmt.daemon.operations.users;

import org.jspecify.annotations.NullMarked;
