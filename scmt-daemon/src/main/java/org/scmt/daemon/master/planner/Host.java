package org.scmt.daemon.master.planner;

import static java.util.Objects.requireNonNull;

import java.util.Set;
import org.scmt.api.base.Ipv4;
import org.scmt.daemon.base.config.AddressPlan;
import org.scmt.daemon.master.scopes.NodeScope;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.nodes.devices.Enrolment;
import org.scmt.daemon.nodes.devices.Facts;

/**
 * The identity of a machine that runs steps: the master or a node. Node holds the current state.
 *
 * @param key its permanent identity; for a master, its MAC
 * @param target the ledger key of its current card
 * @param hostKey empty for the master
 * @param groups those that the admin has defined
 */
public record Host(
        String key,
        String target,
        int id,
        String name,
        Ipv4 address,
        String mac,
        String hostKey,
        Facts facts,
        Set<String> groups) {
    public static final String MASTER = "master";
    private static final String NODE_TARGET = "node:";

    /** The ledger knows a master by its machine id, so another machine with the same database sets itself up. */
    public static Host master(String machineId, Ipv4 address, String mac, Facts facts) {
        return new Host(mac, "master:" + machineId, 0, MASTER, address, mac, "", facts, Set.of());
    }

    public static Host node(Device device, AddressPlan plan) {
        Enrolment enrolment = requireNonNull(device.enrolment());
        return new Host(
                enrolment.key(),
                NODE_TARGET + enrolment.serial(),
                enrolment.id(),
                device.label(plan),
                device.address(plan).orElse(plan.network().address()),
                device.mac().toString(),
                enrolment.hostKey(),
                enrolment.facts(),
                enrolment.labels().groups());
    }

    /** Returns the master in its role as a node, in which it runs device steps and has a separate ledger. */
    public Host asNode() {
        return new Host(key, "compute-" + target, id, name, address, mac, hostKey, facts, groups);
    }

    public Host withGroups(Set<String> changed) {
        return new Host(key, target, id, name, address, mac, hostKey, facts, changed);
    }

    /** Returns the key by which a scope holds this host. */
    public String scopeKey() {
        return isMaster() ? NodeScope.MASTER : key;
    }

    public boolean isMaster() {
        return id == 0;
    }

    public static boolean isBoard(String target) {
        return target.startsWith(NODE_TARGET);
    }
}
