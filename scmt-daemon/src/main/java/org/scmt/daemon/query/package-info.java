/** The node-monitor messages of Scalable Systems Software, which schedulers speak. */
@NullMarked
package org.scmt.daemon.query;

import org.jspecify.annotations.NullMarked;
