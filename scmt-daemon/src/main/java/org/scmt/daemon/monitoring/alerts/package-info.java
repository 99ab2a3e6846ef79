/** Noticing trouble, and telling the owner once. */
@NullMarked
package org.scmt.daemon.monitoring.alerts;

import org.jspecify.annotations.NullMarked;
