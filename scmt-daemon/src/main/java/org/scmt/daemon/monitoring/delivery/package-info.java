/** Sends messages by mail and by webhook, and retries them. */
@NullMarked
package org.scmt.daemon.monitoring.delivery;

import org.jspecify.annotations.NullMarked;
