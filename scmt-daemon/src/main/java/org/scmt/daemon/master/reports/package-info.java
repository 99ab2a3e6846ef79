/** Turns a ClusterStatus into reports for users and their scripts. */
@NullMarked
package org.scmt.daemon.master.reports;

import org.jspecify.annotations.NullMarked;
