package org.scmt.daemon.master.planner;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.daemon.base.common.Problem;
import org.scmt.daemon.master.ledger.Outcome;
import org.scmt.daemon.master.steps.Step;

/**
 * An unfinished step group. It may have no pending step, and only need to be marked as passed.
 *
 * @param failure how the first pending step failed, if its inputs have not changed since
 * @param obstacle why the task may not run now
 * @param trials the pending steps that no node has passed yet, and that this node will try
 * @param trialWait the first pending step that another node must pass first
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
     * @param digest a digest of all its inputs
     * @param version a digest of the inputs that are the same on every node, and that no join or leave changes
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

    /** Returns the pending steps before the first one that waits for a trial. */
    public List<PendingStep> runnable() {
        return pending.stream()
                .takeWhile(due -> trialWait == null || !due.step().equals(trialWait.step()))
                .toList();
    }

    /** Why a task cannot run. "Passing" means temporary: the obstacle will clear by itself. */
    public record Obstacle(String reason, boolean passing) {}

    /** Whether the task is running or about to run. Waiting for a retry or for a down node does not count. */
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
                "read 'scmt log " + host + "', fix the cause, then 'scmt retry " + host + "'.");
    }

    /** Returns the obstacle that this task creates for the tasks that must run after it. */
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
