package org.scmt.daemon.operations.benchmarks;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.scmt.api.base.Text;
import org.scmt.api.operations.BenchmarkCalls;
import org.scmt.api.operations.BenchmarkReport;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.nodes.devices.Facts;

/** Compares scores: which nodes are slower than similar boards, and how the total has grown. */
public final class ScoreComparison {
    /** Equal boards differ by a few percent. 25% slower means a weak power supply, a bad card or a bad cable. */
    private static final double SLOW = 0.75;

    private ScoreComparison() {}

    /** The scores are oldest first. */
    public static BenchmarkReport of(List<Scores.Score> scores, List<Host> nodes) {
        return new BenchmarkReport(ofNodes(scores, nodes), totals(scores), speedUps(scores), hpl(scores));
    }

    private static List<BenchmarkReport.NodeScores> ofNodes(List<Scores.Score> scores, List<Host> nodes) {
        Map<String, Map<String, Double>> latest = new HashMap<>();
        Map<String, Instant> times = new HashMap<>();
        for (Scores.Score score : scores) {
            latest.computeIfAbsent(score.subject(), first -> new TreeMap<>()).put(score.test(), score.value());
            times.put(score.subject(), score.started());
        }
        List<Host> measured =
                nodes.stream().filter(node -> latest.containsKey(node.mac())).toList();
        Map<List<String>, List<Double>> ranks = new HashMap<>();
        measured.forEach(node -> requireNonNull(latest.get(node.mac()))
                .forEach((test, value) -> ranks.computeIfAbsent(List.of(kindOf(node), test), first -> new ArrayList<>())
                        .add(value)));
        ranks.values().forEach(Collections::sort);
        return measured.stream()
                .map(node -> {
                    Map<String, Double> own = requireNonNull(latest.get(node.mac()));
                    Map<String, Double> slow = new TreeMap<>();
                    own.forEach((test, value) -> {
                        List<Double> like = requireNonNull(ranks.get(List.of(kindOf(node), test)));
                        // The upper median, so that with two boards the faster one is the reference.
                        double share = value / like.get(like.size() / 2);
                        if (share < SLOW) {
                            slow.put(test, Math.rint(share * 100) / 100);
                        }
                    });
                    return new BenchmarkReport.NodeScores(
                            node.name(), kindOf(node), String.valueOf(times.get(node.mac())), own, slow);
                })
                .toList();
    }

    private static String kindOf(Host node) {
        Facts facts = node.facts();
        return (facts.model() == null ? "" : facts.model() + ", ") + facts.architecture() + ", "
                + Text.count(facts.cores(), "core");
    }

    private static List<BenchmarkReport.Total> totals(List<Scores.Score> scores) {
        Map<Instant, List<Scores.Score>> runs = scores.stream()
                .filter(score -> score.allMembers() && score.isOfBoard())
                .collect(Collectors.groupingBy(Scores.Score::started, TreeMap::new, Collectors.toList()));
        return runs.values().stream().map(ScoreComparison::total).toList();
    }

    private static BenchmarkReport.Total total(List<Scores.Score> run) {
        long boards = run.stream().map(Scores.Score::subject).distinct().count();
        Map<String, Double> sums = run.stream()
                .collect(Collectors.groupingBy(
                        Scores.Score::test, TreeMap::new, Collectors.summingDouble(Scores.Score::value)));
        return new BenchmarkReport.Total(run.get(0).started().toString(), (int) boards, sums);
    }

    /** From the latest run that measured any speed-up. */
    private static List<BenchmarkReport.SpeedUp> speedUps(List<Scores.Score> scores) {
        List<Scores.Score> latest = latestRun(
                scores, score -> !score.isOfBoard() && score.test().matches("[0-9]{1,6}") && score.value() > 0);
        return latest.stream()
                .flatMap(score -> latest.stream()
                        .filter(one -> one.subject().equals(score.subject())
                                && one.test().equals("1"))
                        .map(one -> new BenchmarkReport.SpeedUp(
                                score.subject(),
                                Integer.parseInt(score.test()),
                                score.value(),
                                Math.rint(100 * one.value() / score.value()) / 100)))
                .sorted(Comparator.comparing(BenchmarkReport.SpeedUp::plugin)
                        .thenComparing(BenchmarkReport.SpeedUp::nodes))
                .toList();
    }

    /** From the latest run. Its tests are named like gflops_4, with the number of nodes. */
    private static List<BenchmarkReport.Hpl> hpl(List<Scores.Score> scores) {
        Map<String, Double> latest =
                latestRun(scores, score -> score.subject().equals(BenchmarkCalls.HPL_PLUGIN)).stream()
                        .collect(Collectors.toMap(Scores.Score::test, Scores.Score::value));
        return latest.keySet().stream()
                .filter(test -> test.matches("gflops_[0-9]{1,6}"))
                .map(test -> Integer.valueOf(StringUtils.substringAfter(test, '_')))
                .sorted()
                .map(nodes -> {
                    double gflops = requireNonNull(latest.get("gflops_" + nodes));
                    return new BenchmarkReport.Hpl(
                            nodes,
                            Math.round(latest.getOrDefault("size_" + nodes, 0.0)),
                            gflops,
                            Math.rint(100 * gflops / latest.getOrDefault("gflops_1", gflops)) / 100,
                            latest.getOrDefault("residual_" + nodes, 0.0));
                })
                .toList();
    }

    private static List<Scores.Score> latestRun(List<Scores.Score> scores, Predicate<Scores.Score> wanted) {
        List<Scores.Score> all = scores.stream().filter(wanted).toList();
        return all.stream()
                .filter(score -> score.started().equals(all.get(all.size() - 1).started()))
                .toList();
    }
}
