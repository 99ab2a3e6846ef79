package org.scmt.cli.operations;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.master.PluginCalls;
import org.scmt.api.master.StepCalls;
import org.scmt.api.operations.BenchmarkCalls;
import org.scmt.api.operations.BenchmarkReport;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.JsonOption;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.WaitOption;
import org.scmt.cli.base.output.Table;
import org.scmt.cli.base.output.Times;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Measure each node's processor, memory, disk and network, and name the slow boards.",
            "On all members, it also adds to the cluster's total, and measures MPI's speed-up."
        },
        footer = "%nExamples:%n  scmt benchmark%n  scmt benchmark --last%n  scmt benchmark --hpl")
public final class BenchmarkCommand implements Subcommand {
    private static final Map<String, String> UNITS =
            Map.of("cpu", "events/s", "memory", "MB/s", "disk_read", "MB/s", "disk_write", "MB/s", "network", "Mbit/s");

    @Parameters(arity = "0..1", paramLabel = "NODES", description = "A node set. Default: all members.")
    @Nullable
    String nodes;

    @Option(
            names = {"-f", "--at-once"},
            paramLabel = "N",
            description = "N nodes at a time. Default: 16.")
    int atOnce;

    @Option(
            names = "--hpl",
            description = "Run HPL on 1, 2, 4... members in the place of the other tests. It can take hours.")
    boolean hpl;

    @Option(names = "--last", description = "Measure nothing, and show what is known.")
    boolean last;

    @Mixin
    JsonOption json = new JsonOption();

    @Mixin
    WaitOption waiting = new WaitOption();

    @Override
    public int run(Context context) {
        if (hpl && nodes != null) {
            throw Refusal.badInput("HPL runs on all members, so give no nodes. To leave some out, use: scmt drain");
        }
        if (hpl && !last) {
            if (!installHpl(context)) {
                return Exit.of(false);
            }
            context.screen()
                    .tell("HPL can take hours. Ctrl-C leaves it running. To end it: scmt exec 'pkill -x hpcc || true'");
        }
        boolean passed = last
                || WaitOption.show(
                        context,
                        BenchmarkCalls.BENCHMARK,
                        new BenchmarkCalls.Measure(nodes, atOnce, waiting.skipped, hpl),
                        host -> {});
        if (hpl && !passed) {
            return Exit.of(false);
        }
        if (waiting.skipped) {
            context.screen().tell("It goes on in the background. See the results with: scmt benchmark --last");
        } else {
            json.print(
                    context,
                    context.list(BenchmarkCalls.BENCHMARK_RESULTS, new Arguments.Nothing()),
                    (reports, out) -> {
                        if (!hpl) {
                            print(reports.get(0), out);
                        }
                        printHpl(reports.get(0).hpl(), out);
                    });
        }
        return Exit.of(passed);
    }

    private static boolean installHpl(Context context) {
        List<String> plugin = List.of(BenchmarkCalls.HPL_PLUGIN);
        context.call(
                PluginCalls.INSTALL_PLUGIN,
                new PluginCalls.Install(plugin, Map.of(), null, false),
                context.screen()::tell);
        return WaitOption.watch(context, new StepCalls.Watch(null, plugin, 0, 0));
    }

    private void printHpl(List<BenchmarkReport.Hpl> runs, PrintWriter out) {
        if (runs.isEmpty()) {
            out.print(hpl ? "HPL has no result yet.\n" : "");
            return;
        }
        Table table = new Table("HPL ON NODES", "N", "GFLOPS", "SPEED-UP", "RESIDUAL");
        runs.forEach(run -> table.add(
                run.nodes(),
                run.size(),
                String.format(Locale.ROOT, "%.2f", run.gflops()),
                run.speedUp(),
                String.format(Locale.ROOT, "%.4f, passed", run.residual())));
        out.print(hpl ? "" : "\n");
        table.print(out);
    }

    private static void print(BenchmarkReport report, PrintWriter out) {
        if (report.nodes().isEmpty()) {
            out.println("No node has been measured yet.");
            return;
        }
        List<String> tests = report.nodes().stream()
                .flatMap(node -> node.scores().keySet().stream())
                .distinct()
                .sorted()
                .toList();
        Table table = table(List.of("NODE"), tests);
        table.add(Stream.concat(Stream.of(""), tests.stream().map(test -> UNITS.getOrDefault(test, "")))
                .toArray());
        report.nodes().forEach(node -> table.add(row(List.of(node.node()), tests, node.scores())));
        table.print(out);
        report.nodes()
                .forEach(node -> node.slow()
                        .forEach((test, share) -> out.println(node.node() + " is slow: its " + test + " is "
                                + Math.round(share * 100) + "% of similar boards (" + node.kind() + ").")));
        printTotals(report.totals(), tests, out);
        if (!report.speedUps().isEmpty()) {
            Table speedUps = new Table("MPI", "NODES", "SECONDS", "SPEED-UP");
            report.speedUps().forEach(one -> speedUps.add(one.plugin(), one.nodes(), one.seconds(), one.speedUp()));
            out.println();
            speedUps.print(out);
        }
    }

    private static void printTotals(List<BenchmarkReport.Total> totals, List<String> tests, PrintWriter out) {
        if (totals.isEmpty()) {
            return;
        }
        // The nodes share the master's one cable, so their network scores have no sum.
        List<String> summed =
                tests.stream().filter(test -> !test.equals("network")).toList();
        Table table = table(List.of("CLUSTER'S TOTAL", "NODES", "CPU GROWTH"), summed);
        double first = totals.get(0).scores().getOrDefault("cpu", Double.NaN);
        for (BenchmarkReport.Total total : totals) {
            String growth = String.format(Locale.ROOT, "%.2fx", total.scores().getOrDefault("cpu", Double.NaN) / first);
            table.add(row(List.of(Times.local(total.time()), total.nodes(), growth), summed, total.scores()));
        }
        out.println();
        table.print(out);
    }

    private static Table table(List<String> first, List<String> tests) {
        return new Table(Stream.concat(first.stream(), tests.stream().map(test -> test.toUpperCase(Locale.ROOT)))
                .toArray(String[]::new));
    }

    private static Object[] row(List<Object> first, List<String> tests, Map<String, Double> scores) {
        return Stream.concat(
                        first.stream(),
                        tests.stream()
                                .map(scores::get)
                                .map(score -> score == null
                                        ? ""
                                        : String.format(Locale.ROOT, score < 100 ? "%.1f" : "%.0f", score)))
                .toArray();
    }
}
