package org.scmt.daemon.master.planner;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.scmt.api.base.Mac;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.master.declarations.Declarations;
import org.scmt.daemon.master.ledger.HostLedger;
import org.scmt.daemon.master.ledger.StepRun;
import org.scmt.daemon.master.netboot.Netboot;
import org.scmt.daemon.master.plugins.Catalog;
import org.scmt.daemon.master.plugins.Install;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.scopes.NodeScope;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.daemon.master.users.User;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.nodes.devices.Enrolment;
import org.scmt.daemon.nodes.devices.Facts;
import org.scmt.daemon.nodes.devices.NodeLabels;
import org.scmt.daemon.nodes.devices.Presets;

/** Applies plans to a ledger in memory, so that thousands of histories can be tried with no host. */
final class Simulation {
    private PendingSteps pendingSteps;
    final Map<Integer, Node> nodes = new TreeMap<>();
    final Map<String, Install> installs = new HashMap<>();
    final List<User> users = new ArrayList<>();
    final Map<String, HostLedger> ledger = new HashMap<>();
    /** Lines such as "node-1 app device.init 10.sh". A step about a node ends with that node and any reason. */
    final List<String> ran = new ArrayList<>();

    Catalog catalog;
    Settings settings = Fixtures.SETTINGS;
    int boards;
    Predicate<String> fails = line -> false;

    /** Steps that take their node off the network. */
    Predicate<String> silences = line -> false;

    Simulation(StepOwner core, StepOwner... plugins) {
        catalog = new Catalog(core, List.of(plugins));
    }

    /** An owner with one step in each of those directories. */
    static StepOwner owner(String name, String manifest, Trigger... triggers) {
        Stream<String> steps = Arrays.stream(triggers)
                .flatMap(trigger -> Stream.of(trigger.directory() + "/10.sh", "echo $SCMT_SETTING_" + trigger.name()));
        return Fixtures.owner(
                name, Stream.concat(Stream.of("plugin.yaml", manifest), steps).toArray(String[]::new));
    }

    void setUp(int id, boolean up) {
        Node before = nodes.get(id);
        Host host = before != null
                ? before.host()
                : Host.node(
                        new Device(
                                new Mac(++boards),
                                Device.AdmissionState.PINNED,
                                null,
                                Health.UP,
                                0,
                                new Enrolment(
                                        "key" + id, id, "serial" + boards, "key", Facts.UNKNOWN, NodeLabels.NONE)),
                        Fixtures.PLAN);
        int upCount = before == null ? 0 : before.upCount();
        nodes.put(
                id,
                new Node(
                        host,
                        up,
                        before == null ? Node.Drain.NONE : before.drain(),
                        false,
                        up && (before == null || !before.up()) ? upCount + 1 : upCount,
                        up ? null : new Task.Obstacle("is down", false)));
    }

    Declarations declarations = Declarations.NONE;

    void drain(int id, boolean drained) {
        Node node = nodes.get(id);
        nodes.put(
                id,
                new Node(
                        node.host(),
                        node.up(),
                        drained ? Node.Drain.FOR_A_WHILE : Node.Drain.NONE,
                        false,
                        node.upCount(),
                        node.setUpObstacle()));
    }

    void renumber(int from, int to) {
        Node node = nodes.remove(from);
        Host old = node.host();
        Host moved = new Host(
                "key",
                old.target(),
                to,
                Fixtures.PLAN.name(to),
                Fixtures.PLAN.address(to),
                old.mac(),
                old.hostKey(),
                old.facts(),
                old.groups());
        nodes.put(to, new Node(moved, node.up(), node.drain(), false, node.upCount(), node.setUpObstacle()));
    }

    void want(String plugin, boolean wanted) {
        installs.put(
                plugin,
                new Install(
                        plugin,
                        wanted ? Install.DesiredState.INSTALLED : Install.DesiredState.UNINSTALLED,
                        Map.of(),
                        NodeScope.EVERYWHERE));
    }

    ClusterState state() {
        return new ClusterState(
                settings,
                Fixtures.KEYS,
                catalog,
                Map.copyOf(installs),
                declarations,
                Presets.NONE,
                Netboot.NONE,
                Map.of(),
                Fixtures.MASTER,
                List.copyOf(nodes.values()),
                List.copyOf(users),
                Map.copyOf(ledger));
    }

    List<Task> plan() {
        pendingSteps = new PendingSteps(state(), HostLists.of(state()), pendingSteps);
        List<Task> plan = Planner.plan(pendingSteps);
        assertThat(plan)
                .as("what is remembered changes no plan")
                .isEqualTo(Planner.plan(state(), HostLists.of(state())));
        return plan;
    }

    /** Runs one step of some lane's first task. Returns false if there is none. */
    boolean step(Random random) {
        Map<String, Task> firsts = new LinkedHashMap<>();
        plan().stream()
                .filter(task -> task.obstacle() == null && task.failure() == null)
                .forEach(task -> firsts.putIfAbsent(task.group().lane(), task));
        if (firsts.isEmpty()) {
            assertThat(plan()).as("busy tasks with nothing to run").noneMatch(Task::isBusy);
            return false;
        }
        run(List.copyOf(firsts.values()).get(random.nextInt(firsts.size())));
        return true;
    }

    /** Runs until nothing can, and returns what ran. */
    List<String> settle() {
        int start = ran.size();
        Random random = new Random(0);
        for (int turns = 0; step(random); turns++) {
            assertThat(turns).as("turns without settling").isLessThan(2000);
        }
        return List.copyOf(ran.subList(start, ran.size()));
    }

    private void run(Task task) {
        StepGroup group = task.group();
        String reason = group.trigger() == Trigger.MASTER_REMOVENODE
                ? " " + Variables.reason(state(), group.owner(), group.subject())
                : "";
        ledger.replaceAll((target, hostLedger) -> LedgerUpdates.beginElsewhere(group, hostLedger));
        HostLedger hostLedger = LedgerUpdates.beginTrials(
                group,
                task.trials(),
                LedgerUpdates.begin(group, ledger.getOrDefault(group.host().target(), HostLedger.BLANK)));
        if (task.pending().isEmpty()) {
            hostLedger = LedgerUpdates.finish(group, hostLedger);
        } else {
            Task.PendingStep pending = task.runnable().get(0);
            String line = String.join(
                            " ",
                            group.host().name(),
                            group.owner().name(),
                            group.trigger().event(),
                            pending.step().name())
                    + (group.subject() == null ? "" : " " + group.subject().name() + reason);
            boolean failed = fails.test(line);
            ran.add(line);
            if (silences.test(line)) {
                setUp(group.host().id(), false);
            } else {
                hostLedger = hostLedger.with(new StepRun(
                        group.idOf(pending.step()),
                        pending.digest(),
                        failed ? 1 : 0,
                        Instant.EPOCH,
                        Duration.ZERO,
                        ""));
                hostLedger = failed ? hostLedger : LedgerUpdates.pass(task, pending, hostLedger);
            }
        }
        ledger.put(group.host().target(), hostLedger);
    }
}
