package org.scmt.daemon.light;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PublicKey;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.Executor;
import org.apache.sshd.common.util.security.SecurityUtils;
import org.scmt.api.base.Ipv4;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.remote.ssh.Ssh;

/** Stands in for bootstrap/tree.sh. Its login to the parent is a real one, and its lines then go up in memory. */
final class TreeRelay {
    private static final Executor LOGINS = Timers.pool("parent", 16);

    private final Board board;
    private final Program program;
    private final String publicKey;
    private final String tag;
    private final Wire wire;
    private final Ssh ssh;
    private volatile String[] latestOrder;
    private volatile TreeRelay parent;

    /** With the script's arguments. */
    TreeRelay(Board board, Program program, List<String> arguments, Wire wire, Ssh ssh) {
        this.board = board;
        this.program = program;
        this.publicKey = arguments.get(2);
        this.tag = arguments.get(3);
        this.wire = wire;
        this.ssh = ssh;
        program.readLines(line -> obey(line.split(" ", -1)));
        program.say("started 2 1\nready\n");
    }

    boolean admits(PublicKey key) {
        return publicKey.equals(Ssh.format(key));
    }

    private void obey(String[] order) {
        latestOrder = order;
        parent = null;
        if (order[0].equals("parent")) {
            LOGINS.execute(() -> program.say((logIn(order) ? "attached\t" : "detached\t") + order[7] + "\n"));
        }
    }

    private boolean logIn(String[] order) {
        Ipv4 address = Ipv4.parse(order[2]);
        try {
            KeyPair key = SecurityUtils.loadKeyPairIdentities(
                            null,
                            () -> "secret",
                            new ByteArrayInputStream(Base64.getDecoder().decode(order[6])),
                            null)
                    .iterator()
                    .next();
            ssh.open(
                            address.atPort(Integer.parseInt(order[3])),
                            new Ssh.Login(order[1], List.of(key), null, order[4] + " " + order[5]))
                    .close();
        } catch (IOException | GeneralSecurityException e) {
            return false;
        }
        Board above = wire.at(address);
        if (above != null && Arrays.equals(order, latestOrder)) {
            parent = above.treeRelay;
        }
        return above != null;
    }

    /** Returns false if the script has ended. A relay on the way that is unplugged loses the line. */
    boolean sendSample(String sample) {
        TreeRelay top = this;
        for (TreeRelay above = parent;
                above != null && top.board.address != null && !above.program.hasEnded();
                above = above.parent) {
            top = above;
        }
        if (top.board.address != null && !program.hasEnded()) {
            top.program.say("sample\t" + tag + sample.substring("sample".length()) + "\t.\n");
        }
        return !program.hasEnded();
    }
}
