/** The people who have an account on every host. */
@NullMarked
package org.scmt.daemon.users;

import org.jspecify.annotations.NullMarked;
