/** Runs programs on a host, by SSH or locally. The entry classes are Ssh, Shells and CommandShells. It does not know which nodes exist. */
@NullMarked
package org.scmt.daemon.remote;

import org.jspecify.annotations.NullMarked;
