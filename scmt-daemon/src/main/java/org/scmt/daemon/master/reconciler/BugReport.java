package org.scmt.daemon.master.reconciler;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.scmt.api.base.Layout;
import org.scmt.api.operations.DoctorCalls.ReportFile;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.master.ledger.Ledger;
import org.scmt.daemon.master.ledger.StepId;
import org.scmt.daemon.master.ledger.StepRun;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.HostLists;
import org.scmt.daemon.master.planner.StepGroup;
import org.scmt.daemon.master.plugins.Secrets;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.steps.Trigger;

/** Builds the files of "doctor --report". Outsiders read them, so they contain only what is listed here. */
public record BugReport(ReadOnlySteps readOnlySteps, Ledger ledger, EventLog events, Layout layout) {
    private static final int EVENTS = 300;
    private static final int STEPS_WITH_OUTPUT = 10;

    public List<ReportFile> ofCluster(ClusterState state) {
        String happened = events.between(Math.max(0, events.latest() - EVENTS), events.latest()).stream()
                .map(event -> String.join(
                                " ", event.time(), event.kind(), Objects.toString(event.node(), "-"), event.message())
                        + "\n")
                .collect(joining());
        return List.of(new ReportFile("settings.txt", settings(state)), new ReportFile("events.txt", happened));
    }

    private static String settings(ClusterState state) {
        Settings settings = state.settings();
        List<String> lines = new ArrayList<>(List.of(
                settings.cluster().toString(),
                "master computes: " + settings.masterComputes(),
                "shared folder: " + settings.sharedMode(),
                "database server: " + settings.database().isPresent(),
                "standby: " + settings.standbyAddress().isPresent(),
                "users: " + state.users().size()));
        state.catalog().plugins().stream()
                .filter(state::wants)
                .forEach(plugin -> lines.add("plugin: " + plugin.name()));
        return String.join("\n", lines) + "\n";
    }

    /** Returns the host's step runs, and the current output of its report steps. */
    public List<ReportFile> ofHost(ClusterState state, HostLists lists, Host host) {
        List<ReportFile> files = new ArrayList<>(List.of(new ReportFile(host.name() + "/steps.txt", steps(host))));
        if (readOnlySteps.canReach(host)) {
            List<StepGroup> groups = state.catalog().owners().stream()
                    .filter(owner -> host.isMaster() ? state.wants(owner) : state.setsUp(owner, host))
                    .map(owner -> new StepGroup(host, owner, Trigger.DEVICE_REPORT))
                    .toList();
            for (ReadOnlySteps.StepResult seen :
                    readOnlySteps.resultsOf(state, lists, groups, ReadOnlySteps.Purpose.DOCTOR)) {
                String name =
                        seen.group().owner().name() + "-" + seen.step().name().replaceAll("^[0-9]+-|\\.sh$", "");
                files.add(new ReportFile(host.name() + "/" + name + ".txt", outputOf(seen)));
            }
        }
        return files;
    }

    private static String outputOf(ReadOnlySteps.StepResult seen) {
        if (seen instanceof ReadOnlySteps.Passed passed) {
            return passed.result().output();
        }
        return seen instanceof ReadOnlySteps.Failed failed ? failed.result().output() : "The connection was lost.\n";
    }

    private String steps(Host host) {
        List<StepRun> runs = ledger.runs(host.target()).stream()
                .sorted(Comparator.comparing(StepRun::started))
                .toList();
        Stream<String> outcomes = runs.stream()
                .map(run -> run.started() + " " + label(run.id()) + ": exit " + run.exit() + " after "
                        + run.duration().toMillis() + " ms\n");
        Stream<String> outputs = runs.stream()
                .filter(run -> run.exit() != 0 && isShipped(run.id()))
                .limit(STEPS_WITH_OUTPUT)
                .map(run -> "\n== " + label(run.id()) + "\n" + run.output());
        return Stream.concat(outcomes, outputs).collect(joining());
    }

    private static String label(StepId id) {
        return id.owner() + "/" + id.trigger().directory() + "/" + id.step();
    }

    /** The admin's own steps may print what SCMT does not know to be secret. */
    private boolean isShipped(StepId id) {
        Path step = Path.of(
                id.owner().equals(StepOwner.CORE) ? "event.d" : "plugins/" + id.owner(),
                id.trigger().directory(),
                id.step());
        return Files.exists(layout.share().resolve(step))
                && !Files.exists(layout.etc().resolve(step));
    }

    /** Returns the secrets to hide in a final pass over every file, because other programs write some of the text. */
    public static Secrets secretsOf(ClusterState state) {
        Settings settings = state.settings();
        return state.secrets()
                .with(state.keys().recovery().text())
                .with(settings.database().map(Settings.DatabaseServer::password).orElse(""))
                .with(settings.alerts().smtp().password())
                .with(settings.alerts().webhook().map(Object::toString).orElse(""));
    }
}
