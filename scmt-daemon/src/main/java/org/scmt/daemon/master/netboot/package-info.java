/** The images, and the roots that nodes boot from the network. */
@NullMarked
package org.scmt.daemon.master.netboot;

import org.jspecify.annotations.NullMarked;
