package org.scmt.daemon.nodes.links;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.scmt.api.base.Layout;
import org.scmt.api.base.Mac;
import org.scmt.api.base.RecoveryKey;
import org.scmt.daemon.base.common.SecretFile;
import org.scmt.daemon.base.config.Credential;
import org.scmt.daemon.base.config.CredentialsReader;
import org.scmt.daemon.remote.shell.Result;
import org.scmt.daemon.remote.ssh.Session;
import org.scmt.invoked.Json;

/** Some images demand a new password at the first login. The account gets the board's console password. */
record PasswordChange(Path file, String password) {
    private static final Duration LIMIT = Duration.ofSeconds(30);
    private static final Pattern DEMAND =
            Pattern.compile("(?i)password has expired|password change required|change your password");

    static PasswordChange of(Mac mac, Layout layout, RecoveryKey key) {
        return new PasswordChange(layout.data().resolve("passwords").resolve(mac + ".yaml"), key.consolePassword(mac));
    }

    static boolean isDemandedBy(Result result) {
        return !result.passed() && DEMAND.matcher(result.output()).find();
    }

    /** Returns the login that SCMT set on this board, if any. The file has the format of credentials.yaml. */
    List<Credential> stored() {
        return CredentialsReader.read(file);
    }

    /** Stores the login before it is set, so that it is tried after a crash. */
    Credential perform(Session session, Credential old) throws IOException {
        SecretFile.write(file, "- user: " + Json.write(old.user()) + "\n  password: " + Json.write(password) + "\n");
        // root is not asked for the old password.
        String current = Objects.requireNonNullElse(old.password(), "");
        session.answerPrompts(prompt -> prompt.toLowerCase(Locale.ROOT).contains("new") ? password : current, 3, LIMIT);
        return new Credential(old.user(), password, old.key());
    }

    @Override
    public String toString() {
        return file.toString();
    }
}
