/** Noticing trouble, and telling the owner once. */
@NullMarked
package org.scmt.daemon.alerts;

import org.jspecify.annotations.NullMarked;
