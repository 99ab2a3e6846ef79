/** Logins to boards, enrolment, and the persistent SSH sessions. */
@NullMarked
package org.scmt.daemon.nodes.links;

import org.jspecify.annotations.NullMarked;
