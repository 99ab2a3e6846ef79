package org.scmt.daemon.operations.benchmarks;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.scmt.api.master.Progress;
import org.scmt.api.operations.BenchmarkCalls;
import org.scmt.api.operations.BenchmarkReport;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.Node;
import org.scmt.daemon.master.plugins.PluginScanner;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.master.reconciler.OnDemandSteps;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.master.reports.Selection;
import org.scmt.daemon.operations.upkeep.Rollout;
import org.scmt.daemon.operations.upkeep.RolloutFollower;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Refusal;

/** Measuring the boards, and reading the results. */
public record BenchmarkActions(
        RolloutFollower follower, OnDemandSteps steps, Scores scores, Reconciler reconciler, PluginScanner scanner) {
    private static final int USUAL_AT_ONCE = 16;
    private static final int MOST_AT_ONCE = 64;

    public void addTo(Router router) {
        router.add(BenchmarkCalls.BENCHMARK, Role.ADMIN, this::measure);
        router.add(BenchmarkCalls.BENCHMARK_RESULTS, Role.VIEWER, (request, call) -> call.send(results()));
    }

    private BenchmarkReport results() {
        Stream<Host> hosts = reconciler.state().nodes().stream().map(Node::host);
        return ScoreComparison.of(
                scores.all(), hosts.filter(host -> !host.isMaster()).toList());
    }

    private void measure(BenchmarkCalls.Measure request, Call<Progress> call) {
        if (request.atOnce() < 0 || request.atOnce() > MOST_AT_ONCE) {
            throw Refusal.badInput("Take 1 to " + MOST_AT_ONCE + " nodes at once.");
        }
        scanner.rescan();
        ClusterStatus status = reconciler.status();
        if (request.hpl()) {
            measureHpl(request, status.state(), call);
            return;
        }
        List<Host> hosts = new ArrayList<>(List.of(status.state().master()));
        Selection.parse(Objects.requireNonNullElse(request.nodes(), "@members"), status)
                .nodesOnly()
                .forEach(node -> hosts.add(Host.node(node, status.plan())));
        Benchmark benchmark = new Benchmark(steps, scores, request.nodes() == null);
        int atOnce = request.atOnce() == 0 ? USUAL_AT_ONCE : request.atOnce();
        Rollout.Plan plan =
                new Rollout.Plan("benchmark", hosts, benchmark::measure, atOnce, Duration.ZERO, false, Set.of());
        follower.start(plan, "", request.detach(), call);
    }

    private void measureHpl(BenchmarkCalls.Measure request, ClusterState state, Call<Progress> call) {
        if (request.nodes() != null || !state.ledgerOf(state.master()).hasPassed(BenchmarkCalls.HPL_PLUGIN)) {
            throw Refusal.badInput("HPL runs on all members, and needs the plugin hpl. Run: scmt benchmark --hpl");
        }
        follower.start(
                new Rollout.Plan(
                        "benchmark",
                        List.of(state.master()),
                        new Benchmark(steps, scores, true)::runHpl,
                        1,
                        Duration.ZERO,
                        false,
                        Set.of()),
                "",
                request.detach(),
                call);
    }
}
