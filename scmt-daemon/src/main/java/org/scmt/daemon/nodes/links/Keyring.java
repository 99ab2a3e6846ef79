package org.scmt.daemon.nodes.links;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Layout;
import org.scmt.api.base.Mac;
import org.scmt.api.base.RecoveryKey;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.common.Digest;
import org.scmt.daemon.base.common.SecretFile;
import org.scmt.daemon.base.config.Credential;
import org.scmt.daemon.base.config.CredentialsReader;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.remote.ssh.Ssh;
import org.scmt.invoked.Refusal;

/** Holds the master's key, the recovery key, and the logins from the last valid version of credentials.yaml. */
public final class Keyring {
    private final Layout layout;
    private final Path file;
    private final KeyPair masterKey;
    private final RecoveryKey recoveryKey;
    private final EventLog events;
    private volatile List<Credential> credentials;
    private volatile @Nullable String fault;
    private List<Long> stamp = List.of();

    /** An invalid file does not stop the daemon, because enrolled nodes do not need it. */
    public Keyring(Layout layout, EventLog events) throws IOException {
        this.layout = layout;
        this.file = layout.credentials();
        this.masterKey = Ssh.readKey(layout.privateKey());
        if (!Files.exists(layout.recoveryKey())) {
            SecretFile.write(layout.recoveryKey(), RecoveryKey.generate().text() + "\n");
        }
        this.recoveryKey = RecoveryKey.parse(Files.readString(layout.recoveryKey()));
        this.events = events;
        this.credentials = List.of();
        reload();
    }

    /** Called periodically, so it avoids parsing. An invalid file is always reread: the error may be in a key file. */
    public synchronized boolean reloadIfEdited() {
        List<Long> before = stamp;
        stamp = List.of(file.toFile().lastModified(), file.toFile().length());
        return (fault != null || !stamp.equals(before)) && reload();
    }

    /** Returns whether anything changed. */
    public synchronized boolean reload() {
        List<Credential> before = credentials;
        String faultBefore = fault;
        try {
            credentials = CredentialsReader.read(file);
            fault = null;
        } catch (Refusal refusal) {
            fault = Text.line(refusal.getMessage(), 400);
            if (!fault.equals(faultBefore)) {
                events.add(EventLog.Kind.WARNING, null, fault);
            }
        }
        return !credentials.equals(before) || !Objects.equals(fault, faultBefore);
    }

    public Optional<String> fault() {
        return Optional.ofNullable(fault);
    }

    PasswordChange passwordChange(Mac mac) {
        return PasswordChange.of(mac, layout, recoveryKey);
    }

    /** Returns the cluster's id, which is the same on a standby and after a restore. */
    public String clusterId() {
        return Digest.of(List.of(Ssh.format(masterKey.getPublic())));
    }

    public RecoveryKey recoveryKey() {
        return recoveryKey;
    }

    KeyPair masterKey() {
        return masterKey;
    }

    public List<Credential> credentials() {
        return credentials;
    }

    /** Returns advice for a board that refuses every login. */
    String advice() {
        String known = fault;
        return known != null ? "fix " + known : "add its login to " + file + ", and it joins by itself.";
    }
}
