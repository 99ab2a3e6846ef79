package org.scmt.daemon.nodes.links;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.scmt.api.base.Ipv4;
import org.scmt.daemon.remote.relay.Peer;
import org.scmt.daemon.remote.shell.CommandShells;
import org.scmt.daemon.remote.shell.Duplex;
import org.scmt.daemon.remote.shell.Result;
import org.scmt.daemon.remote.shell.Shells;
import org.scmt.daemon.remote.ssh.Channels;
import org.scmt.daemon.remote.ssh.Session;

/** The persistent SSH session to a node, with its root shells. */
public record Link(String serial, Ipv4 address, Session session, Shells shells, Channels channels, Peer peer) {
    public CommandShells commands() {
        return peer.shells();
    }

    static List<String> asRoot(List<String> command) {
        return Stream.concat(Stream.of("sudo", "-n"), command.stream()).toList();
    }

    public Result runAsRoot(List<String> command, Duration limit) throws IOException {
        return session.run(asRoot(command), "", limit);
    }

    public Duplex startAsRoot(List<String> command, Duration limit) throws IOException {
        return channels.start(asRoot(command), limit);
    }

    void close() {
        channels.close();
        shells.close();
    }
}
