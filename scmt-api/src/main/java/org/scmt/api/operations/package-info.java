/** What an admin does on the nodes. */
@NullMarked
package org.scmt.api.operations;

import org.jspecify.annotations.NullMarked;
