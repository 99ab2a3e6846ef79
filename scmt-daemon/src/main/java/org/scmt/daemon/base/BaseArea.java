package org.scmt.daemon.base;

import java.time.Duration;
import java.util.Deque;
import org.scmt.api.base.Layout;
import org.scmt.daemon.base.config.AddressPlan;
import org.scmt.daemon.base.config.CurrentSettings;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.events.EventLog;
import org.slf4j.LoggerFactory;

/** Holds the parts that every other area uses. It also closes the daemon's parts, the newest first. */
public record BaseArea(
        Layout layout, CurrentSettings currentSettings, Database database, EventLog events, Deque<AutoCloseable> parts)
        implements AutoCloseable {
    /** How often files that an admin may edit are read again. */
    public static final Duration RESCAN = Duration.ofSeconds(2);

    public <T extends AutoCloseable> T own(T part) {
        parts.push(part);
        return part;
    }

    /** The settings as they are now. Keep only those that FixedSettings names. */
    public Settings settings() {
        return currentSettings.get();
    }

    public String clusterName() {
        return settings().cluster().name();
    }

    public AddressPlan plan() {
        return settings().cluster().addresses();
    }

    @Override
    public void close() {
        for (AutoCloseable part : parts) {
            try {
                part.close();
            } catch (Exception e) {
                LoggerFactory.getLogger(BaseArea.class)
                        .warn("Could not close {}", part.getClass().getSimpleName(), e);
            }
        }
        database.close();
    }
}
