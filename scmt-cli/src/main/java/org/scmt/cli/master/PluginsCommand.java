package org.scmt.cli.master;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.master.PluginCalls;
import org.scmt.api.master.PluginInfo;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.JsonOption;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.output.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = "List the plugins and their state, or show the settings of some.",
        footer = "%nExamples:%n  scmt plugins%n  scmt plugins hadoop")
public final class PluginsCommand implements Subcommand {
    @Parameters(paramLabel = "PLUGIN", description = "Show these in full.")
    List<String> names = new ArrayList<>();

    @Mixin
    JsonOption json = new JsonOption();

    @Override
    public int run(Context context) {
        return json.print(context, context.list(PluginCalls.PLUGINS, new PluginCalls.Plugins(names)), this::print);
    }

    private void print(List<PluginInfo> plugins, PrintWriter out) {
        Table table = new Table("NAME", "STATE", "NODES", "DESCRIPTION");
        plugins.forEach(plugin -> table.add(plugin.name(), plugin.state(), nodes(plugin), plugin.description()));
        table.print(out);
        for (PluginInfo plugin : plugins) {
            if (!names.isEmpty()) {
                printDetails(plugin, out);
            }
            if (!plugin.problems().isEmpty()) {
                out.println();
                plugin.problems().forEach(problem -> out.println(plugin.name() + ": " + problem));
            }
        }
    }

    private static String nodes(PluginInfo plugin) {
        List<String> counts = new ArrayList<>();
        if (plugin.ready() > 0) {
            counts.add(plugin.ready() + " ready");
        }
        if (plugin.provisioning() > 0) {
            counts.add(plugin.provisioning() + " provisioning");
        }
        if (plugin.failed() > 0) {
            counts.add(plugin.failed() + " failed");
        }
        return String.join(", ", counts);
    }

    private static void printDetails(PluginInfo plugin, PrintWriter out) {
        out.println();
        out.println(plugin.name()
                + (plugin.requires().isEmpty() ? "" : " requires " + String.join(", ", plugin.requires())));
        if (plugin.on() != null) {
            out.println("  --on " + NodeSets.fold(plugin.on()));
        }
        plugin.settings().forEach((key, value) -> out.println("  --set " + key + "=" + value));
        if (plugin.usage() != null) {
            out.println(plugin.usage());
        }
    }
}
