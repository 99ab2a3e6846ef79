package org.scmt.daemon.master.planner;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.scmt.daemon.base.common.Problem;
import org.scmt.daemon.master.ledger.Announcement;
import org.scmt.daemon.master.ledger.Outcome;
import org.scmt.daemon.master.planner.Task.Obstacle;
import org.scmt.daemon.master.plugins.Install;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.daemon.nodes.devices.Facts;

/** Lists a task for every unfinished step group, in the order in which each lane runs them. */
public final class Planner {
    private final ClusterState state;
    private final HostLists lists;
    private final PendingSteps pendingSteps;

    private final Host master;
    private final Map<StepGroup.Key, Task> tasks = new LinkedHashMap<>();

    private Planner(PendingSteps pendingSteps) {
        this.pendingSteps = pendingSteps;
        this.state = pendingSteps.state();
        this.lists = pendingSteps.hostLists();
        this.master = state.master();
    }

    public static List<Task> plan(ClusterState state, HostLists lists) {
        return plan(new PendingSteps(state, lists, null));
    }

    public static List<Task> plan(PendingSteps pendingSteps) {
        Planner planner = new Planner(pendingSteps);
        ClusterState state = pendingSteps.state();
        List<StepOwner> owners = state.catalog().owners();
        for (int last = owners.size() - 1; last > 0; last--) {
            planner.planUninstall(owners.get(last));
        }
        // A broken core blocks everything. The dependants of a broken plugin are already marked as broken.
        if (owners.get(0).problems().isEmpty()) {
            owners.stream()
                    .filter(owner -> state.wants(owner) && owner.problems().isEmpty())
                    .forEach(planner::planOwner);
        }
        return List.copyOf(planner.tasks.values());
    }

    /** Whether the owner, and all that it requires, have packages for the host and conflict with nothing on it. */
    public static boolean suits(ClusterState state, StepOwner owner, Host host) {
        return withoutPackages(state, owner, host).isEmpty()
                && rivalOn(state, owner, host).isEmpty();
    }

    /** Returns why a plugin that is installed for this node is not set up on it. Such a node gets no task from it. */
    public static Optional<Problem> refusal(ClusterState state, StepOwner plugin, Host node) {
        Install install = state.installs().get(plugin.name());
        if (install == null || !install.isWanted() || !state.covers(install.scope(), node)) {
            return Optional.empty();
        }
        String manager = node.facts().packageManager();
        String advice = "choose its nodes with 'scmt install-plugin " + plugin.name() + " --on NODES'.";
        return withoutPackages(state, plugin, node)
                .map(name -> new Problem(
                        "The plugin " + plugin.name() + " is refused on " + node.name() + " ("
                                + node.facts().system() + "), as "
                                + (name.equals(plugin.name()) ? "it" : name + ", which it requires,")
                                + " has no packages for "
                                + (manager.equals(Facts.NO_PACKAGE_MANAGER) ? "a system without apt or dnf" : manager),
                        advice))
                .or(() -> rivalOn(state, plugin, node)
                        .map(rival -> new Problem(
                                "The plugin " + plugin.name() + " is refused on " + node.name()
                                        + ", as it cannot share a node with " + rival.name(),
                                advice)));
    }

    private static Optional<StepOwner> rivalOn(ClusterState state, StepOwner owner, Host host) {
        return withRequirements(state, owner)
                .flatMap(one -> Conflicts.rivalOn(state, one, host).stream())
                .findFirst();
    }

    private static Stream<StepOwner> withRequirements(ClusterState state, StepOwner owner) {
        return Stream.concat(
                Stream.of(owner),
                state.catalog().requirements(owner.name()).stream().map(state.catalog()::get));
    }

    private static Optional<String> withoutPackages(ClusterState state, StepOwner owner, Host host) {
        return withRequirements(state, owner)
                .filter(one -> !one.manifest().supports(host.facts().packageManager()))
                .map(StepOwner::name)
                .findFirst();
    }

    private void planOwner(StepOwner owner) {
        add(
                new StepGroup(master, owner, Trigger.MASTER_INIT),
                foundations(owner).map(before -> after(master, before, Trigger.MASTER_INIT)));

        Optional<Obstacle> setUp = afterSetUp(master, owner.name(), Trigger.MASTER_INIT);
        add(new StepGroup(master, owner, Trigger.MASTER_NODES), Stream.of(setUp));
        List<Node> nodes = state.nodes().stream()
                .filter(node -> state.setsUp(owner, node.host()))
                .toList();
        addOnNodes(nodes, owner, Trigger.DEVICE_INIT, node -> obstaclesToSetUp(owner, node));
        planUsers(owner, nodes, setUp);
        planAnnouncements(owner, setUp);
        add(new StepGroup(master, owner, Trigger.MASTER_MEMBERS), Stream.of(setUp));
        Set<String> listed = lists.membersOf(owner).targets();
        addOnNodes(
                state.members(owner).stream()
                        .filter(member -> listed.contains(member.host().target()))
                        .toList(),
                owner,
                Trigger.DEVICE_MEMBERS,
                member -> Stream.of(
                        whileBusy(after(member.host(), owner.name(), Trigger.DEVICE_INIT)),
                        whileBusy(after(master, owner.name(), Trigger.MASTER_MEMBERS))));
    }

    private Stream<Optional<Obstacle>> obstaclesToSetUp(StepOwner owner, Node node) {
        Host host = node.host();
        List<Optional<Obstacle>> obstacles = new ArrayList<>(
                List.of(Optional.ofNullable(node.setUpObstacle()), after(master, owner.name(), Trigger.MASTER_INIT)));
        foundations(owner).forEach(before -> obstacles.add(afterSetUp(host, before, Trigger.DEVICE_INIT)));
        state.catalog()
                .rivals(owner)
                .forEach(rival -> obstacles.add(after(host, rival.name(), Trigger.DEVICE_UNINSTALL)));
        if (owner.isDeclared()) {
            // A file may belong to a user, and a service to a plugin.
            state.catalog().owners().stream()
                    .flatMap(other -> Stream.of(Trigger.DEVICE_INIT, Trigger.DEVICE_USERS)
                            .map(trigger -> after(host, other.name(), trigger)))
                    .forEach(earlier -> obstacles.add(whileBusy(earlier)));
        }
        if (!host.isMaster()) {
            if (!lists.nodes().targets().contains(host.target())) {
                obstacles.add(Optional.of(new Obstacle("waits to be listed", true)));
            }
            // A node whose set-up has begun is already in the master's lists, unless its name or address changed.
            Optional<Obstacle> listing = after(master, owner.name(), Trigger.MASTER_NODES);
            obstacles.add(state.ledgerOf(host).hasBegun(owner.name()) ? whileBusy(listing) : listing);
        }
        return obstacles.stream();
    }

    /** Drained and down nodes get the users too. A node that fails to add a user stays a member. */
    private void planUsers(StepOwner owner, List<Node> nodes, Optional<Obstacle> setUp) {
        if (state.users().isEmpty()) {
            return;
        }
        Optional<Obstacle> homes = whileBusy(add(new StepGroup(master, owner, Trigger.MASTER_USERS), Stream.of(setUp)));
        addOnNodes(
                nodes,
                owner,
                Trigger.DEVICE_USERS,
                node -> Stream.of(
                        Optional.ofNullable(node.setUpObstacle()),
                        afterSetUp(node.host(), owner.name(), Trigger.DEVICE_INIT),
                        homes));
    }

    /** Announces each join once and each leave once, in that order, however fast a member comes and goes. */
    private void planAnnouncements(StepOwner owner, Optional<Obstacle> setUp) {
        // The core records announcements even with no step, because an admin may add one at any time.
        if (!owner.isCore()
                && owner.steps().of(Trigger.MASTER_NEWNODE).isEmpty()
                && owner.steps().of(Trigger.MASTER_REMOVENODE).isEmpty()) {
            return;
        }
        List<Announcement> due = state.members(owner).stream()
                .map(member -> announcement(owner, member))
                .toList();
        Set<Announcement> current = Set.copyOf(due);
        // Keyed by both name and enrolment, because renumbering changes one and re-flashing the other.
        Map<String, Optional<Obstacle>> leaving = new HashMap<>();
        state.ledgerOf(master).announcements().stream()
                .filter(told ->
                        told.owner().equals(owner.name()) && (!current.contains(told) || isBeingWithdrawn(owner, told)))
                .sorted(Comparator.comparing(Announcement::id))
                .forEach(told -> {
                    Optional<Obstacle> goodbye =
                            add(new StepGroup(master, owner, Trigger.MASTER_REMOVENODE, told), Stream.of(setUp));
                    leaving.put(told.name(), goodbye);
                    leaving.put(told.node(), goodbye);
                });
        for (Announcement news : due) {
            add(
                    new StepGroup(master, owner, Trigger.MASTER_NEWNODE, news),
                    Stream.of(
                            setUp,
                            leaving.getOrDefault(news.name(), Optional.empty()),
                            leaving.getOrDefault(news.node(), Optional.empty())));
        }
    }

    /** Once a node's master.removenode.d steps have begun they are finished, even if it is a member again. */
    private boolean isBeingWithdrawn(StepOwner owner, Announcement told) {
        StepGroup group = new StepGroup(master, owner, Trigger.MASTER_REMOVENODE, told);
        return group.steps().stream()
                .map(step -> state.ledgerOf(master).outcomes().get(group.idOf(step)))
                .anyMatch(outcome -> outcome != null && !outcome.digest().isEmpty());
    }

    private static Announcement announcement(StepOwner owner, Node node) {
        Host host = node.host();
        return new Announcement(
                owner.name(), host.target(), node.upCount(), host.id(), host.name(), host.address(), host.mac());
    }

    /** The reverse of set-up: dependants first, and nodes before the master. */
    private void planUninstall(StepOwner owner) {
        List<String> dependants = state.catalog().plugins().stream()
                .map(StepOwner::name)
                .filter(name -> state.catalog().requirements(name).contains(owner.name()))
                .toList();
        List<Node> nodes = state.nodes().stream()
                .filter(node -> state.ledgerOf(node.host()).hasBegun(owner.name()) && !state.wants(owner, node.host()))
                .toList();
        addOnNodes(
                nodes,
                owner,
                Trigger.DEVICE_UNINSTALL,
                node -> Stream.concat(
                        Stream.of(Optional.ofNullable(node.setUpObstacle())),
                        dependants.stream().map(name -> after(node.host(), name, Trigger.DEVICE_UNINSTALL))));
        List<Optional<Obstacle>> beforeMaster = new ArrayList<>();
        nodes.forEach(node -> beforeMaster.add(whileBusy(after(node.host(), owner.name(), Trigger.DEVICE_UNINSTALL))));
        if (state.ledgerOf(master).hasBegun(owner.name()) && !state.wants(owner)) {
            dependants.forEach(name -> beforeMaster.add(after(master, name, Trigger.MASTER_UNINSTALL)));
            add(new StepGroup(master, owner, Trigger.MASTER_UNINSTALL), beforeMaster.stream());
        }
    }

    private void addOnNodes(
            List<Node> nodes, StepOwner owner, Trigger trigger, Function<Node, Stream<Optional<Obstacle>>> obstacles) {
        List<Task> unlimited = nodes.stream()
                .flatMap(node -> taskOf(new StepGroup(node.host(), owner, trigger), obstacles.apply(node)).stream())
                .toList();
        Trials.limit(state, unlimited, nodes.size())
                .forEach(task -> tasks.put(task.group().key(), task));
    }

    /** Adds a task unless the group is finished. Returns the obstacle that it creates for later tasks. */
    private Optional<Obstacle> add(StepGroup group, Stream<Optional<Obstacle>> obstacles) {
        Optional<Task> task = taskOf(group, obstacles);
        task.ifPresent(unfinished -> tasks.put(group.key(), unfinished));
        return task.map(Task::asObstacle);
    }

    private Optional<Task> taskOf(StepGroup group, Stream<Optional<Obstacle>> obstacles) {
        List<Task.PendingStep> pending = pendingSteps.pendingIn(group);
        if (pending.isEmpty() && LedgerUpdates.isSettled(group, state.ledgerOf(group.host()))) {
            return Optional.empty();
        }
        Outcome failure = pending.stream()
                .findFirst()
                .flatMap(first -> pendingSteps.outcome(group, first))
                .orElse(null);
        // A lasting obstacle has priority over a temporary one.
        Obstacle obstacle = Stream.concat(obstacles, Stream.of(afterCore(group)))
                .flatMap(Optional::stream)
                .min(Comparator.comparing(Obstacle::passing))
                .orElse(null);
        return Optional.of(new Task(group, pending, failure, obstacle, List.of(), null));
    }

    /** A plugin's steps wait for the core's steps for the same event, although they run in another lane. */
    private Optional<Obstacle> afterCore(StepGroup group) {
        StepGroup.Key same = new StepGroup.Key(
                group.host().target(),
                StepOwner.CORE,
                group.trigger(),
                group.key().subject());
        return whileBusy(Optional.ofNullable(tasks.get(same)).map(Task::asObstacle));
    }

    private Optional<Obstacle> after(Host host, String owner, Trigger trigger) {
        return Optional.ofNullable(tasks.get(new StepGroup.Key(host.target(), owner, trigger, "")))
                .map(Task::asObstacle);
    }

    /** Once a set-up has passed, a changed step that fails or is held must not stop the work that builds on it. */
    private Optional<Obstacle> afterSetUp(Host host, String owner, Trigger trigger) {
        Optional<Obstacle> setUp = after(host, owner, trigger);
        return state.ledgerOf(host).hasPassed(owner) ? whileBusy(setUp) : setUp;
    }

    private static Optional<Obstacle> whileBusy(Optional<Obstacle> obstacle) {
        return obstacle.filter(Obstacle::passing);
    }

    private Stream<String> foundations(StepOwner owner) {
        return owner.isCore()
                ? Stream.empty()
                : Stream.concat(Stream.of(StepOwner.CORE), state.catalog().requirements(owner.name()).stream());
    }
}
