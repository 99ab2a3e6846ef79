package org.scmt.daemon.master.planner;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.daemon.base.common.Problem;
import org.scmt.daemon.master.ledger.Outcome;
import org.scmt.daemon.master.steps.Step;

/**
 * A job that is not finished. It may owe no step, and only need to be marked as passed.
 *
 * @param failure how the first owed step failed, if nothing about it has changed since
 * @param obstacle why it may not run now
 * @param trials the owed steps that no node has passed yet, and that this one is to try
 * @param trialWait the first owed step that another node must pass first
 */
public record Task(
        StepGroup group,
        List<PendingStep> pending,
        @Nullable Outcome failure,
        @Nullable Obstacle obstacle,
        List<PendingStep> trials,
        @Nullable TrialWait trialWait) {
    /**
     * A step that has to run.
     *
     * @param digest of all its inputs
     * @param version of those that are the same on every node, and that no joining or leaving changes
     */
    public record PendingStep(Step step, String digest, String version) {}

    Task trying(PendingStep step) {
        return new Task(
                group,
                pending,
                failure,
                obstacle,
                Stream.concat(trials.stream(), Stream.of(step)).toList(),
                trialWait);
    }

    Task stoppingAt(TrialWait next) {
        boolean decides = next.step().equals(pending.get(0).step()) && (obstacle == null || next.isHeld());
        return new Task(group, pending, failure, decides ? next.obstacle() : obstacle, trials, next);
    }

    /** The owed steps up to the one that it waits with. */
    public List<PendingStep> runnable() {
        return pending.stream()
                .takeWhile(due -> trialWait == null || !due.step().equals(trialWait.step()))
                .toList();
    }

    /** It is passing if it will clear with no help from anyone. */
    public record Obstacle(String reason, boolean passing) {}

    /** Whether it runs, or is about to. Waiting for a retry or for a node that is down does not count. */
    public boolean isBusy() {
        return obstacle == null ? failure == null : obstacle.passing();
    }

    public Optional<Problem> problem() {
        return Optional.ofNullable(failure)
                .map(outcome -> problem(group, pending.get(0).step(), outcome.exit()));
    }

    public static Problem problem(StepGroup group, Step step, int exit) {
        String host = group.host().name();
        return new Problem(
                group.label(step) + " failed with exit status " + exit,
                "read 'scmt log " + host + "', mend the cause, then 'scmt retry " + host + "'.");
    }

    /** What this task is to those that must come after it. */
    Obstacle asObstacle() {
        if (obstacle != null && !obstacle.passing()) {
            return obstacle;
        }
        String what = group.owner().name() + "/" + group.trigger().directory() + " on "
                + group.host().name();
        return new Obstacle(
                "waits for " + what
                        + (isBusy()
                                ? ""
                                : ", which failed; see 'scmt log "
                                        + group.host().name() + "'."),
                isBusy());
    }
}
