package org.scmt.cli.monitoring;

import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Durations;
import org.scmt.api.base.Text;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.monitoring.AlertCalls;
import org.scmt.api.monitoring.AlertInfo;
import org.scmt.api.monitoring.AlertSetup;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.JsonOption;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.output.HostGrouping;
import org.scmt.cli.base.output.Table;
import org.scmt.cli.base.output.Times;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "List the alerts that are firing, or silence them.",
            "rules shows what is watched and who is notified, and test sends a message."
        },
        footer = "%nExamples:%n  scmt alerts%n  scmt alerts silence node-down --on node-3 --for 2h%n  scmt alerts test")
public final class AlertsCommand implements Subcommand {
    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "list|rules|silence|unsilence|test",
            description = "Default: list.")
    String verb = "list";

    @Parameters(index = "1", arity = "0..1", paramLabel = "RULE", description = "The rule to silence. Default: all.")
    @Nullable
    String rule;

    @Option(names = "--on", paramLabel = "NODES", description = "The hosts to silence. Default: all.")
    @Nullable
    String nodes;

    @Option(names = "--for", paramLabel = "TIME", description = "How long, such as 30m or 2d. Default: 1h.")
    @Nullable
    String time;

    @Option(names = "--all", description = "Also list those that have cleared. With unsilence, end every silence.")
    boolean all;

    @Mixin
    JsonOption json = new JsonOption();

    @Override
    public int run(Context context) {
        if (!verb.endsWith("silence") && (rule != null || nodes != null || time != null)) {
            throw Refusal.badInput("A rule, --on and --for go with: scmt alerts silence");
        }
        switch (verb) {
            case "list" -> list(context);
            case "rules" ->
                json.print(
                        context,
                        context.list(AlertCalls.ALERT_SETUP, new Arguments.Nothing()),
                        (setup, out) -> printSetup(setup.get(0), out));
            case "silence" ->
                context.call(AlertCalls.SILENCE, new AlertCalls.Silence(rule, nodes, time), context.screen()::result);
            case "unsilence" -> unsilence(context);
            case "test" -> context.call(AlertCalls.TEST_ALERTS, new Arguments.Nothing(), context.screen()::result);
            default ->
                throw Refusal.badInput(Text.quote(verb) + " is not one of list, rules, silence, unsilence or test.");
        }
        return Exit.DONE;
    }

    private void unsilence(Context context) {
        if (!all) {
            context.call(AlertCalls.UNSILENCE, new AlertCalls.Silence(rule, nodes, null), context.screen()::result);
            return;
        }
        if (rule != null || nodes != null) {
            throw Refusal.badInput("--all ends every silence, so give no rule and no --on with it.");
        }
        List<AlertSetup.Silence> silences = context.list(AlertCalls.ALERT_SETUP, new Arguments.Nothing())
                .get(0)
                .silences();
        silences.forEach(
                one -> context.list(AlertCalls.UNSILENCE, new AlertCalls.Silence(one.rule(), one.nodes(), null)));
        context.screen().out().println("Ended " + Text.count(silences.size(), "silence") + ".");
    }

    private void list(Context context) {
        json.print(context, context.list(AlertCalls.ALERTS, new AlertCalls.Alerts(all)), AlertsCommand::printAlerts);
        context.screen().flush();
        Map<String, List<AlertSetup.Delivery>> stuck =
                context.list(AlertCalls.ALERT_SETUP, new Arguments.Nothing()).get(0).undelivered().stream()
                        .filter(delivery -> delivery.error() != null)
                        .collect(Collectors.groupingBy(AlertSetup.Delivery::channel));
        stuck.forEach((channel, waiting) -> context.screen()
                .tell("Delivery by " + channel + " failed, and will be retried for "
                        + Text.count(waiting.size(), "message") + ": "
                        + waiting.get(0).error() + "."));
    }

    private static void printAlerts(List<AlertInfo> alerts, PrintWriter out) {
        if (alerts.isEmpty()) {
            out.println("No alert is firing.");
            return;
        }
        Map<List<String>, List<AlertInfo>> alike = alerts.stream()
                .collect(Collectors.groupingBy(
                        alert -> List.of(
                                alert.rule(),
                                (alert.silenced() ? "silenced" : alert.state()) + (alert.stale() ? ",stale" : ""),
                                alert.detail(),
                                alert.fired().substring(0, "2026-01-01T00:00".length())),
                        LinkedHashMap::new,
                        Collectors.toList()));
        Table table = new Table("RULE", "NODES", "STATE", "FIRED", "WHY");
        alike.forEach((key, same) -> table.add(
                key.get(0),
                NodeSets.fold(same.stream().map(AlertInfo::label).toList()),
                key.get(1),
                Times.local(same.get(0).fired()),
                key.get(2)));
        table.print(out);
        HostGrouping<List<String>> advice = new HostGrouping<>();
        alerts.stream()
                .filter(alert -> alert.cleared() == null)
                .forEach(alert -> advice.add(alert.label(), List.of(alert.rule(), alert.message())));
        advice.forEach((nodes, same) -> out.print("\n" + same.get(0) + " on " + nodes + ": " + same.get(1)));
        out.println();
    }

    private static void printSetup(AlertSetup setup, PrintWriter out) {
        Table table = new Table("RULE", "FOR", "CONDITION");
        setup.rules()
                .forEach(rule -> table.add(
                        rule.name(),
                        Durations.exactly(rule.seconds()),
                        rule.condition() + (rule.problem() == null ? "" : "  (" + rule.problem() + ")")));
        table.print(out);
        out.println(
                setup.channels().isEmpty()
                        ? "\nAlerts are sent nowhere. Set alerts.email or alerts.webhook in /etc/scmt/scmt.yaml."
                        : "\nAlerts are sent by " + String.join(", ", setup.channels()) + ".");
        setup.silences()
                .forEach(silence -> out.println("Silenced until " + Times.local(silence.until()) + ": "
                        + Objects.requireNonNullElse(silence.rule(), "every alert") + " on "
                        + Objects.requireNonNullElse(silence.nodes(), "every host") + "."));
    }
}
