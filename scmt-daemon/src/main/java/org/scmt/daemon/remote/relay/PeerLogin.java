package org.scmt.daemon.remote.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import org.apache.commons.lang3.RandomUtils;
import org.scmt.daemon.remote.ssh.SeededKey;

/**
 * What bootstrap/peer-login.sh needs for one node to log in to another.
 *
 * @param user the account that the master uses on the nodes
 * @param runFolder in the nodes' memory
 */
public record PeerLogin(String user, Path authorizedKeys, Path runFolder) {
    public static final PeerLogin ON_NODES =
            new PeerLogin("scmt", Path.of("/var/lib/scmt/login/.ssh/authorized_keys"), Path.of("/run"));

    /** A name that no other relay has. It has one hyphen after the prefix. */
    public Path newFolder(String prefix) {
        return runFolder.resolve(prefix + "-" + randomWord());
    }

    public static String randomWord() {
        return HexFormat.of().formatHex(RandomUtils.secure().randomBytes(12));
    }

    /** The arguments of log_in, as a part of an order. The key must be one that the other node admits. */
    public String to(Peer peer, SeededKey key) throws IOException {
        return String.join(
                " ",
                user,
                peer.address().getAddress().getHostAddress(),
                Integer.toString(peer.address().getPort()),
                peer.hostKey(),
                Base64.getEncoder().encodeToString(key.privateHalf().getBytes(UTF_8)));
    }
}
