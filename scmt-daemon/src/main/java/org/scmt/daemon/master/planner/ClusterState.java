package org.scmt.daemon.master.planner;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.base.folders.Folder;
import org.scmt.daemon.base.folders.FolderFile;
import org.scmt.daemon.master.declarations.Declarations;
import org.scmt.daemon.master.ledger.HostLedger;
import org.scmt.daemon.master.netboot.Netboot;
import org.scmt.daemon.master.plugins.Catalog;
import org.scmt.daemon.master.plugins.Install;
import org.scmt.daemon.master.plugins.Secrets;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.scopes.NodeScope;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.daemon.master.users.User;
import org.scmt.daemon.nodes.devices.Presets;

/**
 * A snapshot of everything that planning depends on.
 *
 * @param nodes sorted by id. The master is included, and gets plugins if master.compute is set.
 */
public record ClusterState(
        Settings settings,
        KeyMaterial keys,
        Catalog catalog,
        Map<String, Install> installs,
        Declarations declarations,
        Presets presets,
        Netboot netboot,
        Map<String, Folder> exports,
        Host master,
        List<Node> nodes,
        List<User> users,
        Map<String, HostLedger> ledger) {

    public ClusterState withInstalls(Map<String, Install> other) {
        return new ClusterState(
                settings, keys, catalog, other, declarations, presets, netboot, exports, master, nodes, users, ledger);
    }

    public ClusterState withDeclarations(Declarations other) {
        return new ClusterState(
                settings, keys, catalog, installs, other, presets, netboot, exports, master, nodes, users, ledger);
    }

    public ClusterState withNodes(List<Node> other, Presets otherPresets) {
        return new ClusterState(
                settings,
                keys,
                catalog,
                installs,
                declarations,
                otherPresets,
                netboot,
                exports,
                master,
                other,
                users,
                ledger);
    }

    public ClusterState withGroup(String name, Presets otherPresets, Predicate<Host> belongs) {
        List<Node> other = new ArrayList<>();
        for (Node node : nodes) {
            Set<String> groups = new TreeSet<>(node.groups());
            boolean changed = belongs.test(node.host()) ? groups.add(name) : groups.remove(name);
            other.add(changed ? node.withHost(node.host().withGroups(groups)) : node);
        }
        return withNodes(other, otherPresets);
    }

    public ClusterState withNetboot(Netboot other) {
        return new ClusterState(
                settings, keys, catalog, installs, declarations, presets, other, exports, master, nodes, users, ledger);
    }

    public ClusterState withLedger(Map<String, HostLedger> other) {
        return new ClusterState(
                settings,
                keys,
                catalog,
                installs,
                declarations,
                presets,
                netboot,
                exports,
                master,
                nodes,
                users,
                other);
    }

    public HostLedger ledgerOf(Host host) {
        return ledger.getOrDefault(host.target(), HostLedger.BLANK);
    }

    public Folder exportsOf(StepOwner owner) {
        return exports.getOrDefault(owner.name(), Folder.EMPTY);
    }

    /** Returns the lists and files that the declared steps get on that host. No other step gets any. */
    public Folder declaredFor(StepGroup group) {
        return group.owner().isDeclared() && group.runsOnNode()
                ? declarations.folderFor(scope -> covers(scope, group.host()))
                : Folder.EMPTY;
    }

    /** Tells apart the hosts on which that owner's check may give different answers. */
    public String declaredPackagesOf(StepOwner owner, Host host) {
        return Optional.ofNullable(declaredFor(new StepGroup(host, owner, Trigger.DEVICE_CHECK))
                        .files()
                        .get(Declarations.LIST_PREFIX + "PACKAGES"))
                .map(FolderFile::digest)
                .orElse("");
    }

    public boolean wants(StepOwner owner) {
        if (owner.name().equals(StepOwner.NETBOOT)) {
            return netboot.isInUse();
        }
        if (owner.name().equals(StepOwner.TIE_BREAKER)) {
            return settings.replicatesDatabase();
        }
        return owner.isCore()
                || (owner.isDeclared()
                        ? !declarations.all().isEmpty()
                        : installsThatBring(owner.name()).findAny().isPresent());
    }

    public boolean wants(StepOwner owner, Host host) {
        if (host.isMaster() && (owner.isCore() || !settings.masterComputes())) {
            return false;
        }
        if (owner.name().equals(StepOwner.TIE_BREAKER)) {
            return TieBreakerChoice.in(this).filter(host::equals).isPresent();
        }
        return owner.isCore()
                || (owner.isDeclared()
                        ? declarations.scopes().stream().anyMatch(scope -> covers(scope, host))
                        : hasPlugin(owner.name(), host, List.of()));
    }

    /** Whether the owner is wanted on the host, and is not refused there for its packages or a conflict. */
    public boolean setsUp(StepOwner owner, Host host) {
        return wants(owner, host) && Planner.suits(this, owner, host);
    }

    public boolean covers(NodeScope scope, Host host) {
        return covers(scope, host, List.of());
    }

    private boolean covers(NodeScope scope, Host host, List<Install> path) {
        return scope.covers(new NodeScope.Candidate(
                host.scopeKey(), host.name(), host.groups(), plugin -> hasPlugin(plugin, host, path)));
    }

    /** The path ends a cycle, which an edited 'requires' can make from scopes that had none. */
    private boolean hasPlugin(String plugin, Host host, List<Install> path) {
        return installsThatBring(plugin)
                .anyMatch(install -> !path.contains(install) && covers(install.scope(), host, longer(path, install)));
    }

    /** Whether the scope of one of those owners would decide which nodes have the plugin. */
    public boolean placementDependsOn(String plugin, List<String> owners) {
        return placementDependsOn(plugin, owners, List.of());
    }

    private boolean placementDependsOn(String plugin, List<String> owners, List<Install> path) {
        return owners.stream().anyMatch(owner -> brings(owner, plugin))
                || installsThatBring(plugin)
                        .filter(install -> !path.contains(install))
                        .anyMatch(install -> install.scope()
                                .namesOf(NodeScope.Kind.PLUGINS)
                                .anyMatch(other -> placementDependsOn(other, owners, longer(path, install))));
    }

    private static List<Install> longer(List<Install> path, Install next) {
        return Stream.concat(path.stream(), Stream.of(next)).toList();
    }

    /** A group exists without a node in it while a rule, an expected board or a scope names it. */
    public Stream<String> groupsThatMayBeEmpty() {
        return Stream.concat(presets.groupNames(), followedGroups());
    }

    public Stream<String> followedGroups() {
        Stream<NodeScope> scopes = Stream.of(
                        installs.values().stream().filter(Install::isWanted).map(Install::scope),
                        declarations.scopes().stream(),
                        netboot.images().values().stream().flatMap(image -> Stream.ofNullable(image.scope())))
                .flatMap(Function.identity());
        return scopes.flatMap(scope -> scope.namesOf(NodeScope.Kind.GROUPS));
    }

    /** Whether the node is up, not drained, and set up by the core and this owner. Changed steps do not affect this. */
    public boolean isMember(StepOwner owner, Node node) {
        HostLedger hostLedger = ledgerOf(node.host());
        return node.up()
                && !node.drained()
                && hostLedger.hasPassed(owner.name())
                && (node.host().isMaster() || hostLedger.hasPassed(StepOwner.CORE))
                && wants(owner, node.host());
    }

    public List<Node> members(StepOwner owner) {
        return nodes.stream().filter(node -> isMember(owner, node)).toList();
    }

    /** Returns the defaults, overridden by the admin's settings. */
    public Map<String, String> settingsOf(StepOwner owner) {
        Map<String, String> chosen = new TreeMap<>(owner.manifest().settings());
        Install install = installs.get(owner.name());
        if (install != null) {
            chosen.replaceAll(install.settings()::getOrDefault);
        }
        return chosen;
    }

    /** Returns the secrets of all plugins, because one plugin's step may print another plugin's file. */
    public Secrets secrets() {
        return Secrets.in(catalog.plugins(), this::settingsOf).withReferenced(installs.values());
    }

    private Stream<Install> installsThatBring(String plugin) {
        return installs.values().stream().filter(install -> install.isWanted() && brings(install.name(), plugin));
    }

    private boolean brings(String owner, String plugin) {
        return owner.equals(plugin) || catalog.requirements(owner).contains(plugin);
    }
}
