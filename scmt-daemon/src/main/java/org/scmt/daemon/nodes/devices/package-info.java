/** Which boards there are: MAC, id, name and address. */
@NullMarked
package org.scmt.daemon.nodes.devices;

import org.jspecify.annotations.NullMarked;
