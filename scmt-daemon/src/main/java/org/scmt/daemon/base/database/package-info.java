/** The connection pool and the migrations. Each store has its own SQL. */
@NullMarked
package org.scmt.daemon.base.database;

import org.jspecify.annotations.NullMarked;
