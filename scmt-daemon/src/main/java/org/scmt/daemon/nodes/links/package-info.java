/** Getting into boards and staying in: logins, enrolment and the kept sessions. */
@NullMarked
package org.scmt.daemon.nodes.links;

import org.jspecify.annotations.NullMarked;
