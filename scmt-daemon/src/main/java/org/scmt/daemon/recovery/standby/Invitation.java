package org.scmt.daemon.recovery.standby;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Text;
import org.scmt.api.base.TypedText;
import org.scmt.daemon.base.config.Settings;
import org.scmt.invoked.Json;
import org.scmt.invoked.Refusal;

/**
 * The file that a second master needs to join: the database login, and the key of the EncryptedStore.
 *
 * @param master the cluster's address
 * @param replica null if the database is on a server of the owner's
 * @param warnings what does not fail over
 */
public record Invitation(
        String url,
        String user,
        String password,
        String key,
        @Nullable String master,
        Replica.@Nullable Access replica,
        @Nullable List<String> warnings) {
    static Invitation read(Path file) throws IOException {
        String text = TypedText.read(file, System.in, 64 * 1024);
        try {
            Invitation read = Json.CODEC.beanFrom(Invitation.class, text);
            if (read != null
                    && Stream.of(read.url(), read.user(), read.password(), read.key())
                            .allMatch(Objects::nonNull)
                    && read.key().matches("\\p{XDigit}{64}")
                    && (read.replica() == null || read.replica().isComplete())) {
                return read;
            }
        } catch (IOException e) {
            // The parser's error message would quote the secrets.
        }
        throw Refusal.badInput(Text.line(file.toString(), 200)
                + " is not an invitation. Make one on the active master with: scmt standby invite FILE");
    }

    Settings.DatabaseServer database() {
        return new Settings.DatabaseServer(url, user, password);
    }

    @Override
    public String toString() {
        return "Invitation to " + database();
    }
}
