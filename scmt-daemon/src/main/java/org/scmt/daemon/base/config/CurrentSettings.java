package org.scmt.daemon.base.config;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.scmt.invoked.Refusal;

/** The settings in use, which follow the files. Ask for them each time, because an edit replaces them. */
public final class CurrentSettings implements Supplier<Settings> {
    private static final String KEPT = "Correct that. Until then, the last valid settings stay in use.";

    private final Path etc;
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private final List<Runnable> appliers = new CopyOnWriteArrayList<>();
    private volatile Settings settings;
    private FileStamps inUse;
    private FileStamps lastSeen;
    private List<Problem> ofFiles = List.of();
    private List<Problem> ofAppliers = List.of();

    /** Why something that the files say is not in use. */
    public record Problem(String cause, String fix) {
        public String sentence() {
            return cause + " " + fix;
        }
    }

    private record Reading(Settings settings, FileStamps source, List<Problem> problems) {}

    /** Refuses faulty files, because there are no earlier settings to keep. */
    public CurrentSettings(Path etc) throws IOException {
        this.etc = etc;
        inUse = FileStamps.of(etc);
        lastSeen = inUse;
        settings = SettingsReader.read(etc);
    }

    @Override
    public Settings get() {
        return settings;
    }

    public void onChange(Runnable listener) {
        listeners.add(listener);
    }

    /** For a setting that can fail to take effect. The applier runs now and after each scan. Its refusal is a problem. */
    public synchronized void keepApplied(Runnable applier) {
        appliers.add(applier);
        apply();
    }

    /** To be called periodically. It takes an edit only when two scans agree, as a file may be half saved. */
    public synchronized List<Problem> rescan() {
        FileStamps now = FileStamps.of(etc);
        if (now.equals(lastSeen) && !(now.equals(inUse) && ofFiles.isEmpty())) {
            Reading reading = read();
            if (now.equals(FileStamps.of(etc))) {
                use(reading);
            }
        }
        lastSeen = now;
        return apply();
    }

    /** Takes the files as they are now. If it returns no problem, all that they say is in use. */
    public synchronized List<Problem> reload() {
        use(read());
        return apply();
    }

    /** Checks the files as they are now, and changes nothing. */
    public synchronized List<Problem> problems() {
        return Stream.concat(read().problems().stream(), ofAppliers.stream()).toList();
    }

    private Reading read() {
        FileStamps now = FileStamps.of(etc);
        try {
            Settings edited = SettingsReader.read(etc);
            return new Reading(
                    FixedSettings.keep(settings, edited),
                    now,
                    FixedSettings.changed(settings, edited).stream()
                            .map(key -> new Problem(
                                    key + " cannot change while scmtd runs, so its old value stays in use.",
                                    "Undo the edit, or run: systemctl restart scmtd"))
                            .toList());
        } catch (Refusal refusal) {
            return new Reading(
                    settings,
                    inUse,
                    refusal.getMessage()
                            .lines()
                            .map(fault -> new Problem(fault, KEPT))
                            .toList());
        } catch (IOException | UncheckedIOException e) {
            return new Reading(settings, inUse, List.of(new Problem("Cannot read the settings: " + e + ".", KEPT)));
        }
    }

    private void use(Reading reading) {
        inUse = reading.source();
        ofFiles = reading.problems();
        if (!reading.settings().equals(settings)) {
            settings = reading.settings();
            listeners.forEach(Runnable::run);
        }
    }

    private List<Problem> apply() {
        List<Problem> refused = new ArrayList<>();
        for (Runnable applier : appliers) {
            try {
                applier.run();
            } catch (Refusal refusal) {
                refused.add(new Problem(refusal.getMessage(), "Fix that, or change the setting. SCMT keeps trying."));
            }
        }
        ofAppliers = refused;
        return Stream.concat(ofFiles.stream(), ofAppliers.stream()).toList();
    }
}
