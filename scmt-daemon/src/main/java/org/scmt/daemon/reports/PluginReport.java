package org.scmt.daemon.reports;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.api.Phase;
import org.scmt.api.PluginInfo;
import org.scmt.daemon.master.Overview;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.plan.Job;
import org.scmt.daemon.plan.Node;
import org.scmt.daemon.plan.Task;
import org.scmt.daemon.plan.Variables;
import org.scmt.daemon.plan.World;
import org.scmt.daemon.plugins.Install;
import org.scmt.daemon.plugins.Owner;
import org.scmt.daemon.plugins.Secrets;
import org.scmt.daemon.steps.Trigger;

/** Says how each plugin stands. */
public final class PluginReport {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(\\w+)}}");

    private final Overview overview;
    private final World world;
    private final NodeReport nodes;

    public PluginReport(Overview overview) {
        this.overview = overview;
        this.world = overview.world();
        this.nodes = new NodeReport(overview);
    }

    /** Settings, and the usage that may quote them, are for admins. */
    public PluginInfo of(Owner plugin, boolean withSettings) {
        List<Host> hosts = world.nodes().stream()
                .map(Node::host)
                .filter(host -> world.wants(plugin, host))
                .toList();
        List<Phase> phases =
                hosts.stream().map(host -> nodes.phase(plugin, host)).toList();
        List<Task> tasks = overview.tasks().stream()
                .filter(task -> task.job().owner().name().equals(plugin.name()))
                .toList();
        List<String> onMaster = tasks.stream()
                .filter(task -> !task.job().runsOnNode())
                .flatMap(task -> task.complaint().stream())
                .toList();
        boolean limited = world.wants(plugin)
                && world.installs().values().stream()
                        .anyMatch(install -> install.name().equals(plugin.name()) && install.nodeIds() != null);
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

    /** A plugin whose folder is gone is worth a line only while something of it is left. */
    public boolean isWorthListing(Owner plugin) {
        return !plugin.steps().folder().files().isEmpty()
                || world.wants(plugin)
                || !world.installs().containsKey(plugin.name());
    }

    private String state(Owner plugin, List<Task> tasks, boolean failedOnMaster, List<Phase> onNodes) {
        if (!world.wants(plugin) && !tasks.isEmpty()) {
            return "uninstalling";
        }
        if (!plugin.problems().isEmpty() || !world.wants(plugin)) {
            return plugin.problems().isEmpty() ? "available" : "broken";
        }
        boolean noneReady = !onNodes.isEmpty() && !onNodes.contains(Phase.READY);
        if (failedOnMaster || (noneReady && !onNodes.contains(Phase.PROVISIONING))) {
            return "failed";
        }
        return noneReady || !world.page(world.master()).hasPassed(plugin.name()) ? "installing" : "installed";
    }

    private Map<String, String> shownSettings(Owner plugin) {
        Install install = world.installs().get(plugin.name());
        boolean purged = install != null && install.wish() == Install.Wish.PURGED;
        Map<String, String> shown = new TreeMap<>(purged ? plugin.manifest().settings() : world.settingsOf(plugin));
        shown.replaceAll((key, value) -> Secrets.shown(plugin, key, value));
        return shown;
    }

    private @Nullable String usage(Owner plugin) {
        String usage = plugin.manifest().usage();
        Map<String, String> variables = Variables.of(world, new Job(world.master(), plugin, Trigger.MASTER_INIT));
        shownSettings(plugin).forEach((key, value) -> variables.put(Variables.ofSetting(key), value));
        return usage == null
                ? null
                : PLACEHOLDER
                        .matcher(usage)
                        .replaceAll(match ->
                                Matcher.quoteReplacement(variables.getOrDefault(match.group(1), match.group())));
    }
}
