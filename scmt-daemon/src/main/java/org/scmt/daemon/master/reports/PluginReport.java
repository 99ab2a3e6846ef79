package org.scmt.daemon.master.reports;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.api.master.PluginInfo;
import org.scmt.api.nodes.Phase;
import org.scmt.daemon.base.common.Problem;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.Node;
import org.scmt.daemon.master.planner.StepGroup;
import org.scmt.daemon.master.planner.Task;
import org.scmt.daemon.master.planner.Variables;
import org.scmt.daemon.master.plugins.Install;
import org.scmt.daemon.master.plugins.Secrets;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.master.scopes.NodeScope;
import org.scmt.daemon.master.steps.Trigger;

/** Reports each plugin's status. */
public final class PluginReport {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");

    private final ClusterStatus status;
    private final ClusterState state;
    private final NodeReport nodes;

    public PluginReport(ClusterStatus status) {
        this.status = status;
        this.state = status.state();
        this.nodes = new NodeReport(status);
    }

    /** Only admins get the settings and the usage text, which may quote them. */
    public PluginInfo of(StepOwner plugin, boolean withSettings) {
        List<Host> hosts = state.nodes().stream()
                .map(Node::host)
                .filter(host -> state.wants(plugin, host))
                .toList();
        List<Phase> phases =
                hosts.stream().map(host -> nodes.phase(plugin, host)).toList();
        List<Task> tasks = status.tasks().stream()
                .filter(task -> task.group().owner().name().equals(plugin.name()))
                .toList();
        List<String> onMaster = tasks.stream()
                .filter(task -> !task.group().runsOnNode())
                .flatMap(task -> task.problem().stream())
                .map(Problem::sentence)
                .toList();
        boolean limited = state.wants(plugin)
                && state.installs().values().stream()
                        .anyMatch(install -> install.name().equals(plugin.name())
                                && !install.scope().equals(NodeScope.EVERYWHERE));
        return new PluginInfo(
                plugin.name(),
                plugin.manifest().description(),
                state(plugin, tasks, !onMaster.isEmpty(), phases),
                Collections.frequency(phases, Phase.READY),
                Collections.frequency(phases, Phase.PROVISIONING),
                Collections.frequency(phases, Phase.FAILED),
                plugin.manifest().requires(),
                withSettings ? shownSettings(plugin) : Map.of(),
                limited ? hosts.stream().map(Host::name).toList() : null,
                withSettings ? usage(plugin) : null,
                Stream.of(plugin.problems(), onMaster, plugin.steps().warnings())
                        .flatMap(List::stream)
                        .toList());
    }

    /** A plugin whose folder was deleted is listed only while it is wanted. */
    public boolean isWorthListing(StepOwner plugin) {
        return state.wants(plugin) || !(plugin.isAutomatic() || plugin.isMissing());
    }

    private String state(StepOwner plugin, List<Task> tasks, boolean failedOnMaster, List<Phase> onNodes) {
        if (!state.wants(plugin) && !tasks.isEmpty()) {
            return "uninstalling";
        }
        if (!plugin.problems().isEmpty() || !state.wants(plugin)) {
            return plugin.problems().isEmpty() ? "available" : "broken";
        }
        boolean noneReady = !onNodes.isEmpty() && !onNodes.contains(Phase.READY);
        if (failedOnMaster || (noneReady && !onNodes.contains(Phase.PROVISIONING))) {
            return "failed";
        }
        return noneReady || !state.ledgerOf(state.master()).hasPassed(plugin.name()) ? "installing" : "installed";
    }

    private Map<String, String> shownSettings(StepOwner plugin) {
        Install install = state.installs().get(plugin.name());
        boolean purged = install != null && install.desiredState() == Install.DesiredState.PURGED;
        Map<String, String> shown = new TreeMap<>(purged ? plugin.manifest().settings() : state.settingsOf(plugin));
        shown.replaceAll((key, value) -> Secrets.shown(plugin, install, key, value));
        return shown;
    }

    private @Nullable String usage(StepOwner plugin) {
        String usage = plugin.manifest().usage();
        Map<String, String> variables = Variables.of(state, new StepGroup(state.master(), plugin, Trigger.MASTER_INIT));
        shownSettings(plugin).forEach((key, value) -> variables.put(Variables.ofSetting(key), value));
        return usage == null
                ? null
                : PLACEHOLDER
                        .matcher(usage)
                        .replaceAll(match ->
                                Matcher.quoteReplacement(variables.getOrDefault(match.group(1), match.group())));
    }
}
