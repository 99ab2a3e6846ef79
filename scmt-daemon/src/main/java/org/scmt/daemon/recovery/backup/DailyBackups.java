package org.scmt.daemon.recovery.backup;

import static org.scmt.api.recovery.BackupCalls.INCOMPLETE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.base.events.EventLog;

/** Keeps a backup for each of the last few days on which the daemon ran. */
public final class DailyBackups implements AutoCloseable {
    private static final Duration FIRST_LOOK = Duration.ofMinutes(1);
    private static final Duration POLL_INTERVAL = Duration.ofMinutes(20);
    private static final Pattern OURS =
            Pattern.compile("scmt-[0-9]{4}-[0-9]{2}-[0-9]{2}\\.tar\\.gz(" + Pattern.quote(INCOMPLETE) + ")?");

    private final Backups backups;
    private final Supplier<Settings.Backup> current;
    private final EventLog events;
    private final Timers timers = new Timers("backup");
    private @Nullable Path warned;

    public DailyBackups(Backups backups, Supplier<Settings.Backup> current, EventLog events) {
        this.backups = backups;
        this.current = current;
        this.events = events;
    }

    public void start() {
        lookSoon();
        timers.every(POLL_INTERVAL, () -> startMissing(LocalDate.now(ZoneId.systemDefault())));
    }

    public void lookSoon() {
        timers.after(FIRST_LOOK, () -> startMissing(LocalDate.now(ZoneId.systemDefault())));
    }

    void startMissing(LocalDate today) {
        Settings.Backup settings = current.get();
        Path file = settings.folder().resolve("scmt-" + today + ".tar.gz");
        Path incomplete = Path.of(file + INCOMPLETE);
        if (settings.keep() == 0 || Files.exists(file) || Files.exists(incomplete)) {
            return;
        }
        try {
            List<String> missing = backups.writeTo(file);
            if (!missing.isEmpty()) {
                Files.move(file, incomplete);
                events.add(EventLog.Kind.WARNING, null, "The daily backup is incomplete. " + missing.get(0));
            }
            prune(settings, missing.isEmpty() ? file : incomplete);
        } catch (IOException | RuntimeException e) {
            if (!file.equals(warned)) {
                warned = file;
                events.add(
                        EventLog.Kind.WARNING,
                        null,
                        "The daily backup to " + settings.folder() + " failed, and will be retried: " + e);
            }
        }
    }

    /** The newest complete backup always stays. */
    private static void prune(Settings.Backup settings, Path todays) throws IOException {
        List<Path> newestFirst;
        try (Stream<Path> all = Files.list(settings.folder())) {
            Stream<Path> others =
                    all.filter(one -> OURS.matcher(one.getFileName().toString()).matches() && !one.equals(todays));
            newestFirst = Stream.concat(Stream.of(todays), others.sorted(Comparator.reverseOrder()))
                    .toList();
        }
        List<Path> old =
                new ArrayList<>(newestFirst.stream().skip(settings.keep()).toList());
        newestFirst.stream()
                .filter(one -> !one.toString().endsWith(INCOMPLETE))
                .findFirst()
                .ifPresent(old::remove);
        for (Path file : old) {
            Files.delete(file);
        }
    }

    @Override
    public void close() {
        timers.close();
    }
}
