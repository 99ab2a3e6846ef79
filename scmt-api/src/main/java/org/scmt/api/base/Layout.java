package org.scmt.api.base;

import java.nio.file.Path;
import java.util.Map;

/** The paths of SCMT's files. The root is / except in tests. */
public record Layout(Path root) {
    public static Layout of(Map<String, String> environment) {
        return new Layout(Path.of(environment.getOrDefault("SCMT_ROOT", "/")));
    }

    public Path etc() {
        return root.resolve("etc/scmt");
    }

    public Path credentials() {
        return etc().resolve("credentials.yaml");
    }

    public Path share() {
        return root.resolve("usr/share/scmt");
    }

    /** The same on the master and on nodes. */
    public Path data() {
        return root.resolve("var/lib/scmt");
    }

    public Path privateKey() {
        return data().resolve("keys/id_ed25519");
    }

    public Path publicKey() {
        return data().resolve("keys/id_ed25519.pub");
    }

    public Path recoveryKey() {
        return data().resolve("keys/recovery");
    }

    public Path fingerprint() {
        return data().resolve("keys/certificate.sha256");
    }

    public Path adminToken() {
        return data().resolve("tokens/admin");
    }

    public Path hookToken() {
        return data().resolve("tokens/hook");
    }

    public Path spool() {
        return root.resolve("var/spool/scmt");
    }

    public Path jobOutputs() {
        return root.resolve("cluster/jobs");
    }

    public Path database() {
        return data().resolve("database");
    }

    /** This master's copy of the database that two masters replicate. */
    public Path replica() {
        return data().resolve("replica");
    }

    public Path netboot() {
        return data().resolve("netboot");
    }

    public Path backups() {
        return data().resolve("backups");
    }

    /** The key that decrypts the files that two masters share. */
    public Path pairKey() {
        return data().resolve("keys/pair");
    }

    /** The ending .local.yaml keeps this file from being shared with the other master. */
    public Path standbySettings() {
        return etc().resolve("conf.d/zz-standby.local.yaml");
    }
}
