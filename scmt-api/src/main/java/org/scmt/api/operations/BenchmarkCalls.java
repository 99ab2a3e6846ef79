package org.scmt.api.operations;

import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.master.Progress;
import org.scmt.invoked.Action;

/** The actions of scmt benchmark. Names here are part of the protocol. */
public final class BenchmarkCalls {
    public static final String HPL_PLUGIN = "hpl";

    /** With hpl, that plugin runs on all members, in the place of the other tests. */
    public record Measure(@Nullable String nodes, int atOnce, boolean detach, boolean hpl) {}

    public static final Action<Measure, Progress> BENCHMARK = new Action<>("benchmark", Measure.class, Progress.class);
    public static final Action<Arguments.Nothing, BenchmarkReport> BENCHMARK_RESULTS =
            new Action<>("benchmark-results", Arguments.Nothing.class, BenchmarkReport.class);

    private BenchmarkCalls() {}
}
