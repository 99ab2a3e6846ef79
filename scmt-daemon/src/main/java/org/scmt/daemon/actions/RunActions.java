package org.scmt.daemon.actions;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.UnaryOperator;
import org.scmt.api.Actions;
import org.scmt.api.Note;
import org.scmt.api.RunItem;
import org.scmt.api.nodeset.NodeSets;
import org.scmt.daemon.access.Role;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.devices.Device;
import org.scmt.daemon.events.EventLog;
import org.scmt.daemon.links.Commands;
import org.scmt.daemon.master.Overview;
import org.scmt.daemon.master.Reconciler;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.plan.World;
import org.scmt.daemon.plugins.Owner;
import org.scmt.daemon.reports.Selection;
import org.scmt.daemon.runs.Order;
import org.scmt.daemon.runs.Runs;
import org.scmt.daemon.runs.SharedDestination;
import org.scmt.daemon.shell.Scripts;
import org.scmt.daemon.users.Users;
import org.scmt.invoked.Action;
import org.scmt.invoked.Refusal;

/** Commands, files and LEDs on many nodes at once. */
public record RunActions(
        Runs runs, Commands commands, Reconciler reconciler, Users users, Scripts scripts, EventLog events) {
    /** These leave an admin some of each node's shells, and the daemon its memory. */
    private static final Ration COMMANDS = new Ration("commands", 8, 48);

    private static final Ration NODES = new Ration("nodes at work", 1024, 1024);
    private static final Executor NOTES = Timers.elastic("note");

    private static final int USUAL_FAN_OUT = 64;
    private static final int MAX_FAN_OUT = 1024;
    /** Linux takes no longer argument. */
    private static final int MAX_COMMAND_BYTES = 120 * 1024;

    public void addTo(Router router) {
        add(router, Actions.EXEC, Role.USER, words -> words);
        add(router, Actions.COPY, Role.USER, words -> Scripts.bash(scripts.receive(), "write", words.get(0)));
        add(router, Actions.FETCH, Role.USER, words -> Scripts.bash(scripts.send(), words.toArray(String[]::new)));
        add(router, Actions.LOCATE, Role.ADMIN, words -> Scripts.bash(scripts.locate(), seconds(words.get(0))));
        router.add(Actions.INPUT, Role.USER, this::feed);
    }

    private void add(
            Router router, Action<Actions.Run, RunItem> action, Role role, UnaryOperator<List<String>> command) {
        router.add(action, role, (request, call) -> {
            check(request);
            String account = RunAs.account(request.user(), call.caller(), users);
            Overview overview = reconciler.overview();
            Order order = new Order(
                    targets(request, overview),
                    account,
                    command.apply(request.words()),
                    request.input(),
                    request.fanOut() == 0 ? USUAL_FAN_OUT : request.fanOut(),
                    Optional.of(Duration.ofSeconds(request.timeLimitSeconds())).filter(limit -> !limit.isZero()));
            // The command itself may hold a secret. Writing the event takes as long as running a short one.
            String summary =
                    action.name() + " on " + NodeSets.fold(order.hostNames()) + " as " + account.split(":", 2)[0];
            CompletableFuture<Void> noted = CompletableFuture.runAsync(
                    () -> events.addCommand(call.caller().name(), summary), NOTES);
            int weight = call.caller().role() == Role.ADMIN ? 0 : 1;
            try (Ration.Share shells = COMMANDS.take(call.caller().name(), weight);
                    Ration.Share memory = NODES.take(
                            call.caller().name(),
                            weight * Math.min(order.fanOut(), order.targets().size()))) {
                runs.perform(
                        call.caller().name(),
                        action.equals(Actions.COPY)
                                ? writtenOnce(order, request.words().get(0))
                                : order,
                        skipped(request, overview),
                        call::send,
                        call::isOpen);
            }
            noted.join();
        });
    }

    private Order writtenOnce(Order copy, String destination) {
        return copy.on(new SharedDestination(scripts, Path.of("/cluster"))
                .writers(copy.targets(), copy.account(), destination));
    }

    private static void check(Actions.Run request) {
        String words = String.join(" ", request.words());
        if (words.isBlank() || words.indexOf(0) >= 0 || words.getBytes(UTF_8).length > MAX_COMMAND_BYTES) {
            throw Refusal.badInput("Give a command of at most 120 KiB. A longer script goes in by standard input.");
        }
        if (request.fanOut() < 0 || request.fanOut() > MAX_FAN_OUT || request.timeLimitSeconds() < 0) {
            throw Refusal.badInput("The fan-out is from 1 to " + MAX_FAN_OUT + ", and the time limit is not negative.");
        }
    }

    private static String seconds(String typed) {
        if (!typed.matches("[1-9][0-9]{0,3}")) {
            throw Refusal.badInput("Blink for 1 to 9999 seconds.");
        }
        return typed;
    }

    private List<Order.Target> targets(Actions.Run request, Overview overview) {
        Selection selection =
                Selection.parse(Objects.requireNonNullElse(request.nodes(), "@members"), request.except(), overview);
        List<Order.Target> targets = new ArrayList<>();
        if (selection.master()) {
            targets.add(new Order.Target(Host.MASTER, () -> Optional.of(commands.onMaster())));
        }
        for (Device device : selection.devices()) {
            targets.add(new Order.Target(device.label(overview.plan()), () -> commands.on(device.mac())));
        }
        return targets;
    }

    private static List<String> skipped(Actions.Run request, Overview overview) {
        World world = overview.world();
        return world.nodes().stream()
                .filter(node -> request.nodes() == null && !node.host().isMaster())
                .filter(node -> !world.isMember(world.catalog().get(Owner.CORE), node))
                .map(node -> node.host().name())
                .toList();
    }

    private void feed(Actions.Input request, Call<Note> call) {
        byte[] bytes;
        try {
            bytes = Base64.getDecoder().decode(request.data());
        } catch (IllegalArgumentException e) {
            throw Refusal.badInput("The data is not Base64.");
        }
        runs.feed(call.caller().name(), request.run(), bytes, request.last());
    }
}
