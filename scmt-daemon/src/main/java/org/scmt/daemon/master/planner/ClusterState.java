package org.scmt.daemon.master.planner;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.base.folders.Folder;
import org.scmt.daemon.master.ledger.HostLedger;
import org.scmt.daemon.master.plugins.Catalog;
import org.scmt.daemon.master.plugins.Install;
import org.scmt.daemon.master.plugins.Secrets;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.users.User;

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
        Map<String, Folder> exports,
        Host master,
        List<Node> nodes,
        List<User> users,
        Map<String, HostLedger> ledger) {

    public ClusterState withInstalls(Map<String, Install> other) {
        return new ClusterState(settings, keys, catalog, other, exports, master, nodes, users, ledger);
    }

    public ClusterState withLedger(Map<String, HostLedger> other) {
        return new ClusterState(settings, keys, catalog, installs, exports, master, nodes, users, other);
    }

    public HostLedger ledgerOf(Host host) {
        return ledger.getOrDefault(host.target(), HostLedger.BLANK);
    }

    public Folder exportsOf(StepOwner owner) {
        return exports.getOrDefault(owner.name(), Folder.EMPTY);
    }

    public boolean wants(StepOwner owner) {
        return owner.isCore() || installsThatBring(owner).anyMatch(Install::isWanted);
    }

    public boolean wants(StepOwner owner, Host host) {
        if (host.isMaster() && (owner.isCore() || !settings.masterComputes())) {
            return false;
        }
        return owner.isCore() || installsThatBring(owner).anyMatch(install -> install.covers(host.id()));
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
        return Secrets.in(catalog.plugins(), this::settingsOf);
    }

    private Stream<Install> installsThatBring(StepOwner owner) {
        return installs.values().stream()
                .filter(install -> install.name().equals(owner.name())
                        || catalog.requirements(install.name()).contains(owner.name()));
    }
}
