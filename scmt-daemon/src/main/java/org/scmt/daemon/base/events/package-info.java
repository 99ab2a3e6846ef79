/** The event log, which scmt events shows. */
@NullMarked
package org.scmt.daemon.base.events;

import org.jspecify.annotations.NullMarked;
