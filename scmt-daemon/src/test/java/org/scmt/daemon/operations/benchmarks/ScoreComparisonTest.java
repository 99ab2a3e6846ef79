package org.scmt.daemon.operations.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.scmt.api.base.Mac;
import org.scmt.api.operations.BenchmarkReport;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.nodes.devices.Facts;

class ScoreComparisonTest {
    static Host node(int id, String model) {
        return new Host(
                "key",
                "t" + id,
                id,
                "node-" + id,
                Fixtures.PLAN.address(id),
                new Mac(id).toString(),
                "",
                Facts.parse("model " + model),
                Set.of());
    }

    static Scores.Score cpu(int run, int id, double value, boolean all) {
        return new Scores.Score(Instant.ofEpochSecond(run), new Mac(id).toString(), "cpu", value, all);
    }

    @Test
    void aBoardIsComparedWithItsLikeAloneAndOnlyWholeRunsAreTotals() {
        BenchmarkReport report = ScoreComparison.of(
                List.of(
                        cpu(1, 1, 100, true),
                        cpu(2, 1, 100, true),
                        cpu(2, 2, 95, true),
                        cpu(2, 3, 98, true),
                        cpu(2, 4, 20, true),
                        cpu(3, 3, 50, false)),
                List.of(node(1, "Pi 4"), node(2, "Pi 4"), node(3, "Pi 4"), node(4, "Pi Zero"), node(5, "Pi 4")));
        assertThat(report.nodes())
                .map(BenchmarkReport.NodeScores::slow)
                .containsExactly(Map.of(), Map.of(), Map.of("cpu", 0.53), Map.of());
        assertThat(report.totals())
                .map(total -> total.nodes() + " " + total.scores())
                .containsExactly("1 {cpu=100.0}", "4 {cpu=313.0}");
    }
}
