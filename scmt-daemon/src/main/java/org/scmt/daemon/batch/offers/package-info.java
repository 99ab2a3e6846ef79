/** What frameworks want, and what they have been offered. The scheduler decides who is offered what. */
@NullMarked
package org.scmt.daemon.batch.offers;

import org.jspecify.annotations.NullMarked;
