package org.scmt.daemon.master.planner;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Mac;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.daemon.base.config.AddressPlan;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.master.ledger.Announcement;
import org.scmt.daemon.master.plugins.Install;
import org.scmt.daemon.master.plugins.StepOwner;

/** The variables that a step gets, besides the paths on its host. */
public final class Variables {
    /** Only a step that names this variable gets it. */
    public static final String CONSOLE_PASSWORD = "SCMT_CONSOLE_PASSWORD";

    private Variables() {}

    public static Map<String, String> of(ClusterState state, StepGroup group) {
        Settings.Cluster cluster = state.settings().cluster();
        AddressPlan plan = cluster.addresses();
        Map<String, String> variables = new TreeMap<>();
        BiConsumer<String, Object> set = (name, value) -> variables.put("SCMT_" + name, value.toString());
        set.accept("EVENT", group.trigger().event());
        set.accept("CLUSTER_NAME", cluster.name());
        set.accept("NAME_PREFIX", plan.nodePrefix());
        set.accept("INTERFACE", cluster.networkInterface());
        set.accept("ALLOW_DEFAULT_ROUTE", cluster.allowDefaultRoute());
        set.accept("MASTER_IP", plan.master());
        Optional<Ipv4> own = state.settings().standbyAddress();
        if (group.host().isMaster()) {
            set.accept("OWN_IP", own.orElse(plan.master()));
            set.accept(
                    "PEER_IP", own.map(AddressPlan::peerOf).map(Ipv4::toString).orElse(""));
        }
        set.accept("MASTER_SYSTEM", state.master().facts().system());
        set.accept("MASTER_COMPUTES", state.settings().masterComputes());
        set.accept("NETWORK", plan.network());
        set.accept("NETWORK_ADDRESS", plan.network().address());
        set.accept("NETMASK", plan.network().mask());
        set.accept("POOL_FIRST", plan.poolFirst());
        set.accept("POOL_LAST", plan.poolLast());
        set.accept(
                "SECOND_POOL",
                plan.secondPool().map(pool -> pool.first() + " " + pool.last()).orElse(""));
        set.accept("DHCP_SERVER", Spelling.key(plan.server().name()));
        set.accept("SHARED_MODE", Spelling.key(state.settings().sharedMode().name()));

        set.accept("NETBOOT", state.netboot().isInUse());
        set.accept("NODES_SLEEP", state.settings().power().sleepAfter().isPresent());
        set.accept("KEY_GENERATION", state.keys().generation());

        Host host = group.host();
        if (!host.isMaster()
                && group.steps().stream().anyMatch(step -> step.inputs().names(CONSOLE_PASSWORD))) {
            variables.put(CONSOLE_PASSWORD, state.keys().recovery().consolePassword(Mac.parse(host.mac())));
        }
        Announcement subject = group.subject();
        set.accept("NODE_ID", subject == null ? host.id() : subject.id());
        set.accept("NODE_NAME", subject == null ? host.name() : subject.name());
        set.accept("NODE_IP", subject == null ? host.address() : subject.address());
        set.accept("NODE_MAC", subject == null ? host.mac() : subject.mac());
        if (subject == null) {
            set.accept("NODE_CORES", host.facts().cores());
            set.accept("NODE_MEMORY", host.facts().memoryMiB());
        }
        set.accept(
                "PACKAGES",
                String.join(
                        " ",
                        group.owner()
                                .manifest()
                                .packages()
                                .getOrDefault(host.facts().packageManager(), List.of())));
        if (group.trigger().isUninstall()) {
            Install install = state.installs().get(group.owner().name());
            set.accept("PURGE", install != null && install.desiredState() == Install.DesiredState.PURGED);
        }
        state.settingsOf(group.owner()).forEach((key, value) -> variables.put(ofSetting(key), value));
        return variables;
    }

    static boolean differsByNode(String name) {
        return name.startsWith("SCMT_NODE_") || name.matches("SCMT_(OWN|PEER)_IP") || name.equals(CONSOLE_PASSWORD);
    }

    /** Returns why the node that master.removenode.d runs for is no longer a member. */
    public static String reason(ClusterState state, StepOwner owner, Announcement subject) {
        Node node = nodeOf(subject, state).orElse(null);
        if (node == null || !state.wants(owner, node.host()) || node.host().id() != subject.id()) {
            return "removed";
        }
        if (node.drained()) {
            return node.drain() == Node.Drain.FOR_A_WHILE ? "drained" : "removed";
        }
        boolean neverLeft = node.up()
                && node.upCount() == subject.upCount()
                && node.host().target().equals(subject.node());
        return neverLeft && !state.isMember(owner, node) ? "failed" : "disconnected";
    }

    /** Whether the subject of master.removenode.d is removed only once its jobs have ended. */
    public static boolean waitsForJobs(ClusterState state, Announcement subject) {
        return nodeOf(subject, state)
                .filter(node -> node.up() && node.drain() == Node.Drain.LEAVES_AFTER_JOBS)
                .isPresent();
    }

    private static Optional<Node> nodeOf(Announcement subject, ClusterState state) {
        return state.nodes().stream()
                .filter(any -> any.host().target().equals(subject.node())
                        || (any.host().id() == subject.id() && any.host().mac().equals(subject.mac())))
                .findAny();
    }

    public static String ofSetting(String key) {
        return "SCMT_SETTING_" + shouted(key);
    }

    /** The variable that names the folder of a required plugin. */
    public static String folderOf(String plugin) {
        return "SCMT_DIR_" + shouted(plugin);
    }

    private static String shouted(String name) {
        return name.toUpperCase(Locale.ROOT).replace('-', '_');
    }
}
