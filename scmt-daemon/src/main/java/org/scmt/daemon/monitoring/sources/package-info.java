/** Nodes that SCMT does not manage, which a program of the site lists. */
@NullMarked
package org.scmt.daemon.monitoring.sources;

import org.jspecify.annotations.NullMarked;
