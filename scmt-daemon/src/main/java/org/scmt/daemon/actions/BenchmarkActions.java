package org.scmt.daemon.actions;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.scmt.api.Actions;
import org.scmt.api.Progress;
import org.scmt.daemon.access.Role;
import org.scmt.daemon.benchmarks.Benchmark;
import org.scmt.daemon.benchmarks.Scores;
import org.scmt.daemon.benchmarks.Standings;
import org.scmt.daemon.master.Errands;
import org.scmt.daemon.master.Overview;
import org.scmt.daemon.master.Reconciler;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.plan.Node;
import org.scmt.daemon.plugins.Shelf;
import org.scmt.daemon.reports.Selection;
import org.scmt.daemon.upkeep.Roll;
import org.scmt.invoked.Refusal;

/** Measuring the boards, and reading the results. */
public record BenchmarkActions(Watching watching, Errands errands, Scores scores, Reconciler reconciler, Shelf shelf) {
    private static final int USUAL_AT_ONCE = 16;
    private static final int MOST_AT_ONCE = 64;

    public void addTo(Router router) {
        router.add(Actions.BENCHMARK, Role.ADMIN, this::measure);
        router.add(
                Actions.BENCHMARK_RESULTS,
                Role.VIEWER,
                (request, call) -> call.send(Standings.of(
                        scores.all(),
                        reconciler.overview().world().nodes().stream()
                                .map(Node::host)
                                .filter(host -> !host.isMaster())
                                .toList())));
    }

    private void measure(Actions.Measure request, Call<Progress> call) {
        if (request.atOnce() < 0 || request.atOnce() > MOST_AT_ONCE) {
            throw Refusal.badInput("Take 1 to " + MOST_AT_ONCE + " nodes at once.");
        }
        shelf.rescan();
        Overview overview = reconciler.overview();
        List<Host> hosts = new ArrayList<>(List.of(overview.world().master()));
        Selection.parse(Objects.requireNonNullElse(request.nodes(), "@members"), overview)
                .nodesOnly()
                .forEach(node -> hosts.add(Host.node(node, overview.plan())));
        Benchmark benchmark = new Benchmark(errands, scores, request.nodes() == null);
        watching.start(
                new Roll.Plan(
                        "benchmark",
                        hosts,
                        benchmark::measure,
                        request.atOnce() == 0 ? USUAL_AT_ONCE : request.atOnce(),
                        Duration.ZERO,
                        false),
                "",
                request.detach(),
                call);
    }
}
