package org.scmt.daemon.app;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.scmt.api.base.Layout;
import org.scmt.daemon.base.common.SecretFile;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.master.Stores;
import org.scmt.invoked.Refusal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Records which database holds this master's nodes, so that an empty one is not mistaken for a new cluster. */
final class EmptyDatabaseGuard {
    private static final Logger LOG = LoggerFactory.getLogger(EmptyDatabaseGuard.class);

    private final Path file;
    private final String database;
    private final Stores stores;
    private boolean noted;

    EmptyDatabaseGuard(Layout layout, Settings settings, Stores stores) {
        this.file = layout.data().resolve("last-database");
        this.database = settings.database()
                .map(String::valueOf)
                .orElse(layout.database().toString());
        this.stores = stores;
    }

    void requireNotEmptied() throws IOException {
        if (stores.events().isEmpty() && Files.exists(file)) {
            throw Refusal.badInput("The database " + database + " is empty, but this master has had nodes, in "
                    + Files.readString(file).strip()
                    + ". Go back to that database, or fill this one: scmt restore FILE. "
                    + "To start with no nodes, delete " + file + ".");
        }
    }

    /** Records the database once a node is enrolled. Before that, there is little to lose. */
    synchronized void note() {
        if (!noted && stores.devices().all().stream().anyMatch(device -> device.enrolment() != null)) {
            noted = true;
            try {
                SecretFile.write(file, database + "\n");
            } catch (IOException e) {
                LOG.warn("Cannot write {}: {}", file, e.toString());
            }
        }
    }
}
