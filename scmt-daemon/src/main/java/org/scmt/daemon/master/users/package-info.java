/** The people who have an account on every host. */
@NullMarked
package org.scmt.daemon.master.users;

import org.jspecify.annotations.NullMarked;
