package org.scmt.daemon.users;

import java.io.IOException;
import java.util.Optional;
import org.scmt.api.Program;

/** An account of the master's, be it a cluster user's or not. */
public record Account(String name, int uid, int gid, String home) {
    public static Optional<Account> named(String name) throws IOException {
        String[] entry = Program.run("getent", "passwd", "--", name).output().split(":", -1);
        return entry.length == 7 && entry[0].equals(name)
                ? Optional.of(new Account(
                        name, Integer.parseUnsignedInt(entry[2]), Integer.parseUnsignedInt(entry[3]), entry[5]))
                : Optional.empty();
    }
}
