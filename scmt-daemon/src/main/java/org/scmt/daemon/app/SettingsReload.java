package org.scmt.daemon.app;

import java.util.List;
import java.util.function.Consumer;
import org.scmt.api.base.SettingsCalls;
import org.scmt.daemon.base.BaseArea;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.config.CurrentSettings;
import org.scmt.daemon.base.config.CurrentSettings.Problem;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Refusal;

/** Reads the settings again, by itself and on request, and warns once of each problem. */
final class SettingsReload implements AutoCloseable {
    private final CurrentSettings settings;
    private final Consumer<String> warn;
    private final Timers timers = new Timers("settings");
    private List<String> told = List.of();

    SettingsReload(CurrentSettings settings, Consumer<String> warn) {
        this.settings = settings;
        this.warn = warn;
    }

    static void start(BaseArea base, Router router) {
        SettingsReload reload = base.own(new SettingsReload(
                base.currentSettings(), problem -> base.events().add(EventLog.Kind.WARNING, EventLog.MASTER, problem)));
        router.addChange(SettingsCalls.RELOAD, (request, call) -> reload.now(), request -> "");
        reload.watch();
    }

    void watch() {
        timers.every(BaseArea.RESCAN, this::rescan);
    }

    synchronized void rescan() {
        tell(settings.rescan());
    }

    /** Refuses unless all that the files say is in use afterwards. */
    synchronized void now() {
        List<Problem> problems = settings.reload();
        tell(problems);
        if (!problems.isEmpty()) {
            throw Refusal.failed(String.join("\n", told));
        }
    }

    private void tell(List<Problem> problems) {
        List<String> sentences = problems.stream().map(Problem::sentence).toList();
        sentences.stream().filter(sentence -> !told.contains(sentence)).forEach(warn);
        told = sentences;
    }

    @Override
    public void close() {
        timers.close();
    }
}
