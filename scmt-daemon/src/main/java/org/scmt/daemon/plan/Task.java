package org.scmt.daemon.plan;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.daemon.ledger.Outcome;
import org.scmt.daemon.steps.Step;

/**
 * A job that is not finished. It may owe no step, and only need to be marked as passed.
 *
 * @param failure how the first owed step failed, if nothing about it has changed since
 * @param obstacle why it may not run now
 * @param trials the owed steps that no node has passed yet, and that this one is to try
 * @param trialWait the first owed step that another node must pass first
 */
public record Task(
        Job job,
        List<Owed> owed,
        @Nullable Outcome failure,
        @Nullable Obstacle obstacle,
        List<Owed> trials,
        @Nullable TrialWait trialWait) {
    /**
     * A step that has to run.
     *
     * @param digest of all its inputs
     * @param version of those that are the same on every node, and that no joining or leaving changes
     */
    public record Owed(Step step, String digest, String version) {}

    Task trying(Owed step) {
        return new Task(
                job,
                owed,
                failure,
                obstacle,
                Stream.concat(trials.stream(), Stream.of(step)).toList(),
                trialWait);
    }

    Task stoppingAt(TrialWait next) {
        boolean decides = next.step().equals(owed.get(0).step()) && (obstacle == null || next.isHeld());
        return new Task(job, owed, failure, decides ? next.obstacle() : obstacle, trials, next);
    }

    /** The owed steps up to the one that it waits with. */
    public List<Owed> runnable() {
        return owed.stream()
                .takeWhile(due -> trialWait == null || !due.step().equals(trialWait.step()))
                .toList();
    }

    /** It is passing if it will clear with no help from anyone. */
    public record Obstacle(String reason, boolean passing) {}

    /** Whether it runs, or is about to. Waiting for a retry or for a node that is down does not count. */
    public boolean isBusy() {
        return obstacle == null ? failure == null : obstacle.passing();
    }

    /** One sentence on the failure, with what to do about it. */
    public Optional<String> complaint() {
        return Optional.ofNullable(failure)
                .map(outcome -> complaint(job, owed.get(0).step(), outcome.exit()));
    }

    public static String complaint(Job job, Step step, int exit) {
        String host = job.host().name();
        return job.label(step) + " failed with exit status " + exit + "; read 'scmt log " + host
                + "', mend the cause, then 'scmt retry " + host + "'.";
    }

    /** What this task is to those that must come after it. */
    Obstacle asObstacle() {
        if (obstacle != null && !obstacle.passing()) {
            return obstacle;
        }
        String what = job.owner().name() + "/" + job.trigger().directory() + " on "
                + job.host().name();
        return new Obstacle(
                "waits for " + what
                        + (isBusy()
                                ? ""
                                : ", which failed; see 'scmt log " + job.host().name() + "'."),
                isBusy());
    }
}
