/** What has been done on each target. */
@NullMarked
package org.scmt.daemon.master.ledger;

import org.jspecify.annotations.NullMarked;
