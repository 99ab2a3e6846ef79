package org.scmt.daemon.master;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.scmt.api.Actions.ReportFile;
import org.scmt.api.Layout;
import org.scmt.daemon.config.Settings;
import org.scmt.daemon.events.EventLog;
import org.scmt.daemon.ledger.Ledger;
import org.scmt.daemon.ledger.StepId;
import org.scmt.daemon.ledger.StepRun;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.plan.Job;
import org.scmt.daemon.plan.Roster;
import org.scmt.daemon.plan.World;
import org.scmt.daemon.plugins.Owner;
import org.scmt.daemon.plugins.Secrets;
import org.scmt.daemon.steps.Trigger;

/** The files of "doctor --report". They are for strangers, so nothing goes in that is not named here. */
public record BugReport(Inspector inspector, Ledger ledger, EventLog events, Layout layout) {
    private static final int EVENTS = 300;
    private static final int STEPS_WITH_OUTPUT = 10;

    public List<ReportFile> ofCluster(World world) {
        String happened = events.between(Math.max(0, events.latest() - EVENTS), events.latest()).stream()
                .map(event -> String.join(
                                " ", event.time(), event.kind(), Objects.toString(event.node(), "-"), event.message())
                        + "\n")
                .collect(joining());
        return List.of(new ReportFile("settings.txt", settings(world)), new ReportFile("events.txt", happened));
    }

    private static String settings(World world) {
        Settings settings = world.settings();
        List<String> lines = new ArrayList<>(List.of(
                settings.cluster().toString(),
                "master computes: " + settings.masterComputes(),
                "shared folder: " + settings.sharedMode(),
                "database server: " + settings.database().isPresent(),
                "standby: " + settings.standbyAddress().isPresent(),
                "users: " + world.users().size()));
        world.catalog().plugins().stream()
                .filter(world::wants)
                .forEach(plugin -> lines.add("plugin: " + plugin.name()));
        return String.join("\n", lines) + "\n";
    }

    /** The steps that have run there, and what its report steps say now. */
    public List<ReportFile> ofHost(World world, Roster roster, Host host) {
        List<ReportFile> files = new ArrayList<>(List.of(new ReportFile(host.name() + "/steps.txt", steps(host))));
        if (inspector.canReach(host)) {
            List<Job> jobs = world.catalog().owners().stream()
                    .filter(owner -> host.isMaster() ? world.wants(owner) : world.wants(owner, host))
                    .map(owner -> new Job(host, owner, Trigger.DEVICE_REPORT))
                    .toList();
            for (Inspector.Sighting seen : inspector.sightings(world, roster, jobs, Inspector.Purpose.DOCTOR)) {
                String name =
                        seen.job().owner().name() + "-" + seen.step().name().replaceAll("^[0-9]+-|\\.sh$", "");
                files.add(new ReportFile(host.name() + "/" + name + ".txt", outputOf(seen)));
            }
        }
        return files;
    }

    private static String outputOf(Inspector.Sighting seen) {
        if (seen instanceof Inspector.Passed passed) {
            return passed.result().output();
        }
        return seen instanceof Inspector.Failed failed ? failed.result().output() : "The connection was lost.\n";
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
                id.owner().equals(Owner.CORE) ? "event.d" : "plugins/" + id.owner(),
                id.trigger().directory(),
                id.step());
        return Files.exists(layout.share().resolve(step))
                && !Files.exists(layout.etc().resolve(step));
    }

    /** For a last pass over every file, as programs that are not ours write some of the text. */
    public static Secrets secretsOf(World world) {
        Settings settings = world.settings();
        return world.secrets()
                .with(world.keys().recovery().text())
                .with(settings.database().map(Settings.DatabaseServer::password).orElse(""))
                .with(settings.alerts().smtp().password())
                .with(settings.alerts().webhook().map(Object::toString).orElse(""));
    }
}
