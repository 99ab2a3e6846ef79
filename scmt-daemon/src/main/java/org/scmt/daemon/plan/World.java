package org.scmt.daemon.plan;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.scmt.daemon.config.Settings;
import org.scmt.daemon.folders.Folder;
import org.scmt.daemon.ledger.Page;
import org.scmt.daemon.plugins.Catalog;
import org.scmt.daemon.plugins.Install;
import org.scmt.daemon.plugins.Owner;
import org.scmt.daemon.plugins.Secrets;
import org.scmt.daemon.users.User;

/**
 * All that planning depends on, at one moment.
 *
 * @param nodes by id. The master is among them, and takes plugins if master.compute says so.
 */
public record World(
        Settings settings,
        Keys keys,
        Catalog catalog,
        Map<String, Install> installs,
        Map<String, Folder> exports,
        Host master,
        List<Node> nodes,
        List<User> users,
        Map<String, Page> ledger) {

    public World withInstalls(Map<String, Install> other) {
        return new World(settings, keys, catalog, other, exports, master, nodes, users, ledger);
    }

    public World withLedger(Map<String, Page> other) {
        return new World(settings, keys, catalog, installs, exports, master, nodes, users, other);
    }

    public Page page(Host host) {
        return ledger.getOrDefault(host.target(), Page.BLANK);
    }

    public Folder exportsOf(Owner owner) {
        return exports.getOrDefault(owner.name(), Folder.EMPTY);
    }

    public boolean wants(Owner owner) {
        return owner.isCore() || installsThatBring(owner).anyMatch(Install::isWanted);
    }

    public boolean wants(Owner owner, Host host) {
        if (host.isMaster() && (owner.isCore() || !settings.masterComputes())) {
            return false;
        }
        return owner.isCore() || installsThatBring(owner).anyMatch(install -> install.covers(host.id()));
    }

    /** Up, not drained, and set up by the core and by this owner. It stays a member whatever a changed step does. */
    public boolean isMember(Owner owner, Node node) {
        Page page = page(node.host());
        return node.up()
                && !node.drained()
                && page.hasPassed(owner.name())
                && (node.host().isMaster() || page.hasPassed(Owner.CORE))
                && wants(owner, node.host());
    }

    public List<Node> members(Owner owner) {
        return nodes.stream().filter(node -> isMember(owner, node)).toList();
    }

    /** The defaults, and over them what the admin set. */
    public Map<String, String> settingsOf(Owner owner) {
        Map<String, String> chosen = new TreeMap<>(owner.manifest().settings());
        Install install = installs.get(owner.name());
        if (install != null) {
            chosen.replaceAll(install.settings()::getOrDefault);
        }
        return chosen;
    }

    /** Those of every plugin, since one plugin's step may print another's file. */
    public Secrets secrets() {
        return Secrets.in(catalog.plugins(), this::settingsOf);
    }

    private Stream<Install> installsThatBring(Owner owner) {
        return installs.values().stream()
                .filter(install -> install.name().equals(owner.name())
                        || catalog.requirements(install.name()).contains(owner.name()));
    }
}
