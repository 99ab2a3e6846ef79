/** An overview, put the way that people and their scripts ask for it. */
@NullMarked
package org.scmt.daemon.master.reports;

import org.jspecify.annotations.NullMarked;
