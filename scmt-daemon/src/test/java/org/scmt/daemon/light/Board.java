package org.scmt.daemon.light;

import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PublicKey;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Mac;
import org.scmt.daemon.remote.ssh.Ssh;

/** What a light node remembers. */
final class Board {
    private static final KeyPair STOCK_KEY = newKey();

    private final Mac mac;
    private final KeyPair ownKey = newKey();
    private volatile String preparation = "";
    private volatile String stamp;
    volatile Ipv4 address;

    volatile TreeRelay treeRelay;

    Board(Mac mac) {
        this.mac = mac;
    }

    private static KeyPair newKey() {
        try {
            return KeyUtils.generateKeyPair("ssh-ed25519", 256);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    Mac mac() {
        return mac;
    }

    KeyPair hostKey() {
        return stamp == null ? STOCK_KEY : ownKey;
    }

    boolean admits(PublicKey key) {
        return preparation.contains(Ssh.format(key)) || (treeRelay != null && treeRelay.admits(key));
    }

    /** As bootstrap/facts.sh. */
    String facts() {
        return "cores 4\narchitecture arm64\nmemory 2048\nsystem debian 12\nmodel Simulated\nmac " + mac + "\n"
                + (stamp == null ? "" : "stamp " + stamp + "\n");
    }

    /** As bootstrap/enrol.sh. */
    String enrol(String half, String argument) {
        if (half.equals("prepare")) {
            preparation = argument;
            return "host-key " + Ssh.format(ownKey.getPublic()) + "\n";
        }
        stamp = argument;
        return "";
    }
}
