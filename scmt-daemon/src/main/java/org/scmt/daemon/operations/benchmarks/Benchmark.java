package org.scmt.daemon.operations.benchmarks;

import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.scmt.daemon.master.reconciler.OnDemandSteps;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.daemon.operations.upkeep.RolloutTurn;
import org.scmt.daemon.remote.shell.Result;

/** One run of the benchmark steps. The master's go first and alone, since they may use every node. */
public final class Benchmark {
    private static final Pattern SCORE =
            Pattern.compile("(?m)^score ([a-z0-9_]{1,40}) ([0-9]{1,12}(?:\\.[0-9]{1,9})?)$");
    private static final int MAX_SCORES = 48;

    private final OnDemandSteps steps;
    private final Scores scores;
    private final boolean allMembers;
    private final Instant started = Instant.ofEpochMilli(System.currentTimeMillis());
    private final CompletableFuture<Boolean> masterDone = new CompletableFuture<>();

    public Benchmark(OnDemandSteps steps, Scores scores, boolean allMembers) {
        this.steps = steps;
        this.scores = scores;
        this.allMembers = allMembers;
    }

    public String measure(RolloutTurn turn) {
        boolean onMaster = turn.host().isMaster();
        try {
            if (!onMaster) {
                masterDone.join();
            }
            steps.run(
                    turn.host(),
                    onMaster ? Trigger.MASTER_BENCHMARK : Trigger.DEVICE_BENCHMARK,
                    // A speed-up test uses all nodes, so it would disturb those that were not selected.
                    owner -> !onMaster || allMembers || owner.isCore(),
                    turn.doing(),
                    (owner, result) ->
                            save(onMaster ? owner.name() : turn.host().mac(), result));
            return onMaster ? "ready" : "measured";
        } finally {
            masterDone.complete(true);
        }
    }

    /** HPL is started from the master, and the nodes need no turn. */
    public String runHpl(RolloutTurn turn) {
        steps.run(
                turn.host(),
                Trigger.MASTER_HPL,
                owner -> true,
                turn.doing(),
                (owner, result) -> save(owner.name(), result));
        return "measured";
    }

    private void save(String subject, Result result) {
        scores.save(SCORE.matcher(result.output())
                .results()
                .limit(MAX_SCORES)
                .map(score -> new Scores.Score(
                        started, subject, score.group(1), Double.parseDouble(score.group(2)), allMembers))
                .toList());
    }
}
