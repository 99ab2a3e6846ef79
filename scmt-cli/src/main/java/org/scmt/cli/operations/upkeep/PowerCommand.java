package org.scmt.cli.operations.upkeep;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Note;
import org.scmt.api.master.Progress;
import org.scmt.api.operations.PowerCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.JsonOption;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.WaitOption;
import org.scmt.cli.base.output.Table;
import org.scmt.invoked.Action;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Switch the nodes' power, through the devices under power.devices in the settings.",
            "off and cycle first wait for a node's jobs and shut it down, if it answers."
        },
        footer = "%nExamples:%n  scmt power status%n  scmt power cycle node-3%n  scmt power connect node-[1-4] plug 1")
public final class PowerCommand implements Subcommand {
    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "on|off|cycle|status|connect|disconnect",
            description = "Default: status.")
    String verb = "status";

    @Parameters(
            index = "1..*",
            paramLabel = "NODES",
            description = "A node set. connect takes a device and its outlet after that.")
    List<String> words = new ArrayList<>();

    @Mixin
    NowOption now = new NowOption();

    @Mixin
    WaitOption waiting = new WaitOption();

    @Mixin
    JsonOption json = new JsonOption();

    @Override
    public int run(Context context) {
        return switch (verb) {
            case "status" -> status(context);
            case "on" -> change(context, PowerCalls.ON);
            case "off" -> change(context, PowerCalls.OFF);
            case "cycle" -> change(context, PowerCalls.CYCLE);
            case "connect" -> connect(context);
            case "disconnect" -> tell(context, PowerCalls.DISCONNECT, new Arguments.Chosen(nodes()));
            default -> throw Refusal.badInput("Use one of: scmt power on|off|cycle|status|connect|disconnect NODES");
        };
    }

    private String nodes() {
        if (words.isEmpty()) {
            throw Refusal.badInput("Name the nodes, as in: scmt power " + verb + " node-[1-4]");
        }
        return String.join(" ", words);
    }

    private int change(Context context, Action<PowerCalls.Switch, Progress> action) {
        return waiting.followUpkeep(context, action, new PowerCalls.Switch(nodes(), now.wanted, waiting.skipped));
    }

    private int connect(Context context) {
        int count = words.size() - 2;
        if (count < 1) {
            throw Refusal.badInput(
                    "Name the nodes, the device and its outlet, as in: scmt power connect node-1 plug 1");
        }
        return tell(
                context,
                PowerCalls.CONNECT,
                new PowerCalls.Connect(
                        String.join(" ", words.subList(0, count)), words.get(count), words.get(count + 1)));
    }

    private static <A extends Record> int tell(Context context, Action<A, Note> action, A request) {
        context.call(action, request, context.screen()::result);
        return Exit.DONE;
    }

    private int status(Context context) {
        List<PowerCalls.HostPower> hosts =
                context.list(PowerCalls.STATUS, new PowerCalls.Status(words.isEmpty() ? null : nodes(), true));
        List<PowerCalls.DevicePower> devices = context.list(PowerCalls.DEVICES, new Arguments.Nothing());
        json.print(context, hosts, (all, out) -> print(all, devices, out));
        Set<String> errors = Stream.concat(
                        hosts.stream().flatMap(host -> Stream.ofNullable(host.error())),
                        devices.stream()
                                .filter(device -> words.isEmpty())
                                .flatMap(device -> Stream.ofNullable(device.error())))
                .collect(Collectors.toCollection(TreeSet::new));
        context.screen().flush();
        errors.forEach(context.screen()::tell);
        if (devices.isEmpty()) {
            context.screen().tell("No power device is set up. See: /usr/share/doc/scmt/docs/tasks/power.md");
        }
        return Exit.of(errors.isEmpty());
    }

    private static void print(List<PowerCalls.HostPower> hosts, List<PowerCalls.DevicePower> devices, PrintWriter out) {
        Table table = new Table("NAME", "HEALTH", "DEVICE", "OUTLET", "POWER", "WATTS", "SHARED WITH");
        hosts.forEach(host -> table.add(
                host.node(),
                host.health(),
                host.device(),
                host.outlet(),
                host.state(),
                watts(host.watts()),
                host.sharedWith()));
        table.print(out);
        String totals = devices.stream()
                .filter(device -> device.watts() != null)
                .map(device -> device.name() + " " + watts(device.watts()) + " W")
                .collect(Collectors.joining(", "));
        if (!totals.isEmpty()) {
            out.println();
            out.println("In all: " + totals);
        }
    }

    private static String watts(@Nullable Double watts) {
        return watts == null ? "" : String.format(Locale.ROOT, "%.1f", watts);
    }
}
