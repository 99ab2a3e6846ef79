package org.scmt.cli.master;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Text;
import org.scmt.api.base.TypedText;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.master.PlanLine;
import org.scmt.api.master.PluginCalls;
import org.scmt.api.master.PluginInfo;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.EndJobsOption;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.JsonOption;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.WaitOption;
import org.scmt.cli.base.output.Table;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Install plugins on the master and on every node, present and future.",
            "Run it again to change a setting: only the steps that use it run."
        },
        footer =
                "%nExamples:%n  scmt install-plugin openmpi%n  scmt install-plugin hadoop --set replication=2 --on node-[1-4]")
public final class InstallPluginCommand implements Subcommand {
    private static final int MAX_VALUE_BYTES = 16 * 1024;

    @Parameters(arity = "1..*", paramLabel = "PLUGIN", description = "See: scmt plugins")
    List<String> names = new ArrayList<>();

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Change a setting. PLUGIN.KEY names its plugin.")
    Map<String, String> settings = new LinkedHashMap<>();

    @Option(
            names = "--set-file",
            paramLabel = "KEY=FILE",
            description = "The same with the value in a file, or after - on standard input. Use it for passwords.")
    Map<String, Path> settingFiles = new LinkedHashMap<>();

    @Option(
            names = "--on",
            paramLabel = "NODES",
            description = "Only on these nodes; it is removed from others. It follows a @group. @all ends the limit.")
    @Nullable
    String on;

    @Option(names = "--dry-run", description = "Print the steps that would run, and change nothing.")
    boolean dryRun;

    @Mixin
    JsonOption json = new JsonOption();

    @Mixin
    EndJobsOption endJobs = new EndJobsOption();

    @Mixin
    WaitOption waiting = new WaitOption();

    @Override
    public int run(Context context) throws IOException {
        for (Map.Entry<String, Path> file : settingFiles.entrySet()) {
            String text = TypedText.read(file.getValue(), context.screen().in(), MAX_VALUE_BYTES);
            settings.put(file.getKey(), text.replace("\r\n", "\n").replaceFirst("\n+$", ""));
        }
        Function<Boolean, PluginCalls.Install> request = yes -> new PluginCalls.Install(names, settings, on, yes);
        if (dryRun) {
            return json.print(
                    context,
                    context.list(PluginCalls.PLAN_PLUGIN, request.apply(false)),
                    InstallPluginCommand::printPlan);
        }
        if (json.wanted) {
            throw Refusal.badInput("--json goes with --dry-run. After an install, use: scmt plugins --json");
        }
        return endJobs.call(context, PluginCalls.INSTALL_PLUGIN, request, context.screen()::tell)
                ? follow(context, names, waiting)
                : Exit.USAGE;
    }

    static int follow(Context context, List<String> plugins, WaitOption waiting) {
        int status = waiting.follow(context, null, plugins);
        if (status == Exit.DONE && !waiting.skipped) {
            PrintWriter out = context.screen().out();
            for (PluginInfo plugin : context.list(PluginCalls.PLUGINS, new PluginCalls.Plugins(plugins))) {
                out.println(plugin.name() + " is ready on " + Text.count(plugin.ready(), "node") + ".");
                if (plugin.usage() != null) {
                    out.println(plugin.usage());
                }
            }
        }
        return status;
    }

    private static void printPlan(List<PlanLine> plan, PrintWriter out) {
        if (plan.isEmpty()) {
            out.println("No step would run.");
            return;
        }
        Table table = new Table("PLUGIN", "STEP", "WOULD RUN ON");
        plan.forEach(line -> table.add(line.owner(), line.event() + "/" + line.step(), NodeSets.fold(line.hosts())));
        table.print(out);
    }
}
