/** Settings, the database, the event log and small helpers. The entry class is BaseArea. It knows no other area. */
@NullMarked
package org.scmt.daemon.base;

import org.jspecify.annotations.NullMarked;
