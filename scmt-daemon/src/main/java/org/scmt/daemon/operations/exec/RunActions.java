package org.scmt.daemon.operations.exec;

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
import org.scmt.api.base.Note;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.operations.ExecCalls;
import org.scmt.api.operations.RunItem;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.master.reconciler.CommandShellLookup;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.master.reports.Selection;
import org.scmt.daemon.master.users.RunAs;
import org.scmt.daemon.master.users.Users;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.remote.shell.Scripts;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.ConcurrencyQuota;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Action;
import org.scmt.invoked.Refusal;

/** Commands, files and LEDs on many nodes at once. */
public record RunActions(
        Runs runs,
        CommandShellLookup commandShells,
        Reconciler reconciler,
        Users users,
        Scripts scripts,
        EventLog events) {
    /** These quotas keep some of each node's shells free for admins, and limit the daemon's memory use. */
    private static final ConcurrencyQuota COMMANDS = new ConcurrencyQuota("commands", 8, 48);

    private static final ConcurrencyQuota NODES = new ConcurrencyQuota("nodes in progress", 1024, 1024);
    private static final Executor NOTES = Timers.elastic("note");

    private static final int USUAL_FAN_OUT = 64;
    private static final int MAX_FAN_OUT = 1024;
    /** Linux limits the length of one argument. */
    private static final int MAX_COMMAND_BYTES = 120 * 1024;

    public void addTo(Router router) {
        add(router, ExecCalls.EXEC, Role.USER, words -> words);
        add(router, ExecCalls.COPY, Role.USER, words -> Scripts.bash(scripts.receive(), "write", words.get(0)));
        add(router, ExecCalls.FETCH, Role.USER, words -> Scripts.bash(scripts.send(), words.toArray(String[]::new)));
        add(router, ExecCalls.LOCATE, Role.ADMIN, words -> Scripts.bash(scripts.locate(), seconds(words.get(0))));
        router.add(ExecCalls.INPUT, Role.USER, this::feed);
    }

    private void add(
            Router router, Action<ExecCalls.Run, RunItem> action, Role role, UnaryOperator<List<String>> command) {
        router.add(action, role, (request, call) -> {
            check(request);
            String account = RunAs.account(request.user(), call.caller(), users);
            ClusterStatus status = reconciler.status();
            RunRequest runRequest = new RunRequest(
                    targets(request, status),
                    account,
                    command.apply(request.words()),
                    request.input(),
                    action.equals(ExecCalls.COPY) && request.input() ? Math.max(0, request.inputBytes()) : 0,
                    // A command that is stopped would lose the output that its node holds.
                    request.merge() && !request.input() && request.timeLimitSeconds() == 0,
                    request.fanOut() == 0 ? USUAL_FAN_OUT : request.fanOut(),
                    Optional.of(Duration.ofSeconds(request.timeLimitSeconds())).filter(limit -> !limit.isZero()));
            // Omit the command, which may hold a secret. Log in parallel, as that takes as long as a short command.
            String summary =
                    action.name() + " on " + NodeSets.fold(runRequest.hostNames()) + " as " + account.split(":", 2)[0];
            String caller = call.caller().name();
            CompletableFuture<Void> noted = CompletableFuture.runAsync(() -> events.addCommand(caller, summary), NOTES);
            int weight = call.caller().role() == Role.ADMIN ? 0 : 1;
            int atOnce = Math.min(runRequest.fanOut(), runRequest.targets().size());
            try (ConcurrencyQuota.Share shells = COMMANDS.take(caller, weight);
                    ConcurrencyQuota.Share memory = NODES.take(caller, weight * atOnce)) {
                RunRequest run = action.equals(ExecCalls.COPY)
                        ? writtenOnce(runRequest, request.words().get(0))
                        : runRequest;
                runs.perform(caller, run, skipped(request, status), new RunReplies(call, request.raw()), call::isOpen);
            }
            noted.join();
        });
    }

    private RunRequest writtenOnce(RunRequest copy, String destination) {
        return copy.on(new SharedDestination(scripts, Path.of("/cluster"))
                .writers(copy.targets(), copy.account(), destination));
    }

    private static void check(ExecCalls.Run request) {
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

    private List<RunRequest.Target> targets(ExecCalls.Run request, ClusterStatus status) {
        Selection selection =
                Selection.parse(Objects.requireNonNullElse(request.nodes(), "@members"), request.except(), status);
        List<RunRequest.Target> targets = new ArrayList<>();
        if (selection.master()) {
            targets.add(new RunRequest.Target(Host.MASTER, () -> Optional.of(commandShells.onMaster())));
        }
        for (Device device : selection.devices()) {
            targets.add(new RunRequest.Target(
                    device.label(status.plan()),
                    () -> commandShells.on(device.mac()),
                    () -> commandShells.peer(device.mac()),
                    List.of()));
        }
        return targets;
    }

    private static List<String> skipped(ExecCalls.Run request, ClusterStatus status) {
        ClusterState state = status.state();
        return state.nodes().stream()
                .filter(node -> request.nodes() == null && !node.host().isMaster())
                .filter(node -> !state.isMember(state.catalog().get(StepOwner.CORE), node))
                .map(node -> node.host().name())
                .toList();
    }

    private void feed(ExecCalls.Input request, Call<Note> call) {
        byte[] bytes;
        try {
            bytes = request.data().isEmpty()
                    ? call.attachment()
                    : Base64.getDecoder().decode(request.data());
        } catch (IllegalArgumentException e) {
            throw Refusal.badInput("The data is not Base64.");
        }
        runs.feed(call.caller().name(), request.run(), bytes, request.last());
    }
}
