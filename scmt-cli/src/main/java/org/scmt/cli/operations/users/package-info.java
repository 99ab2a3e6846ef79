/** Users and class lists. */
@NullMarked
package org.scmt.cli.operations.users;

import org.jspecify.annotations.NullMarked;
