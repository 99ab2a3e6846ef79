/** The ledger: the record of which steps have passed on which host. */
@NullMarked
package org.scmt.daemon.master.ledger;

import org.jspecify.annotations.NullMarked;
