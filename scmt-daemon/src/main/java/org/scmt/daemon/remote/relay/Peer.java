package org.scmt.daemon.remote.relay;

import java.net.InetSocketAddress;
import org.scmt.daemon.remote.shell.CommandShells;

/** A node, as the master and the other nodes reach it. */
public record Peer(CommandShells shells, InetSocketAddress address, String hostKey) {}
