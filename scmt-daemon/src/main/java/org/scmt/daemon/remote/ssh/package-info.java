/** SSH sessions, on MINA SSHD. */
@NullMarked
package org.scmt.daemon.remote.ssh;

import org.jspecify.annotations.NullMarked;
