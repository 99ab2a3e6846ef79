package org.scmt.api.operations;

import java.util.List;
import java.util.Map;

/** The latest results of each node, and how the cluster's total has grown. */
public record BenchmarkReport(List<NodeScores> nodes, List<Total> totals, List<SpeedUp> speedUps, List<Hpl> hpl) {
    /**
     * Higher scores are better.
     *
     * @param slow for each test in which the node is slow, its score as a fraction of similar boards' scores
     */
    public record NodeScores(
            String node, String kind, String time, Map<String, Double> scores, Map<String, Double> slow) {}

    /** The sums of one run on all members. */
    public record Total(String time, int nodes, Map<String, Double> scores) {}

    public record SpeedUp(String plugin, int nodes, double seconds, double speedUp) {}

    /**
     * One run of HPL.
     *
     * @param size the number of equations
     * @param speedUp against one node
     * @param residual scaled as HPL does, which passes a run below 16
     */
    public record Hpl(int nodes, long size, double gflops, double speedUp, double residual) {}
}
