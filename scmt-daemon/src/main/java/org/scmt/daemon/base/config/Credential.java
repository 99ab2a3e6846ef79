package org.scmt.daemon.base.config;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A login to try on new boards. The password is also what sudo gets. */
public record Credential(
        String user, @Nullable String password, @Nullable Path key) {
    @Override
    public String toString() {
        return user;
    }
}
