package org.scmt.daemon.nodes.devices;

import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.base.database.Database;
import org.scmt.invoked.Refusal;

/** Decides whether an unapproved board may join. Joining gives it the admin's passwords and the cluster's keys. */
public final class Admission {
    private static final Duration LONGEST_WINDOW = Duration.ofDays(1);

    private final Database database;
    private final Supplier<Optional<Settings.Admission>> setting;
    private final BooleanSupplier hasUsers;
    private volatile Window window;

    /** The start is stored too, so that setting the clock back does not reopen the window for years. */
    private record Window(long opened, long closes) {
        boolean isOpen() {
            long now = System.currentTimeMillis();
            return opened <= now && now < closes;
        }
    }

    public Admission(Database database, Supplier<Optional<Settings.Admission>> setting, BooleanSupplier hasUsers) {
        this.database = database;
        this.setting = setting;
        this.hasUsers = hasUsers;
        window = database.read(sql -> sql.createQuery("SELECT * FROM admission_window")
                .map((row, context) -> new Window(row.getLong("opened"), row.getLong("closes")))
                .findOne()
                .orElse(new Window(0, 0)));
    }

    public boolean isOpen() {
        return window.isOpen() || !needsApproval();
    }

    /** Whether boards need approval when no admission window is open. */
    public boolean needsApproval() {
        return setting.get().map(Settings.Admission.APPROVE::equals).orElseGet(hasUsers::getAsBoolean);
    }

    /** Replaces the earlier window, so a duration of zero closes it. */
    public synchronized void openFor(Duration time) {
        if (time.compareTo(LONGEST_WINDOW) > 0) {
            throw Refusal.badInput(
                    "Any board may join for at most a day. For longer, set 'admission: auto' in /etc/scmt/scmt.yaml.");
        }
        long now = System.currentTimeMillis();
        Window next = new Window(now, now + time.toMillis());
        database.writeDurably(sql -> sql.execute(
                "REPLACE INTO admission_window (id, opened, closes) VALUES (1, ?, ?)", next.opened, next.closes));
        window = next;
    }
}
