package org.scmt.api.batch;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Find;
import org.scmt.api.base.Note;
import org.scmt.invoked.Action;

/** What a sweep's driver and its owner ask of the daemon. Names here are part of the protocol. */
public final class SweepCalls {
    public static final int MAX_JOBS = 1_000_000;
    public static final int FAILURES_ON_PAGE = 20;

    /** With a time limit, a worker takes new jobs for only this long, so that each job gets its full time. */
    public static final Duration LIMITED_SESSION = Duration.ofMinutes(1);

    /**
     * Registers a sweep, before its driver starts.
     *
     * @param user the account that the driver runs as, which must be the token's unless that is an admin's
     * @param plan the plan file's whole path; the answer names the sweep's folder beside it
     */
    public record Begin(
            String user,
            String plan,
            int jobs,
            @Nullable String queue,
            @Nullable String description,
            @Nullable String mail) {}

    public record Which(int id) {}

    /**
     * A driver's heartbeat. It holds all that the daemon needs, so a restarted daemon carries on.
     *
     * @param port where the driver listens for workers, on the master's cluster address
     * @param secret what a worker must send first
     * @param waiting jobs that no worker has taken
     * @param unfit nodes on which nodestart failed
     * @param state running, or else how it ended: done, failed or cancelled
     * @param error why the whole sweep failed, with the next step
     */
    public record Report(
            int id,
            int port,
            String secret,
            int waiting,
            int running,
            int done,
            int failed,

            List<String> unfit,
            String state,
            @Nullable String error) {
        public Report withUnfit(List<String> nodes) {
            return new Report(id, port, secret, waiting, running, done, failed, nodes, state, error);
        }
    }

    /**
     * The answer to a report.
     *
     * @param contended other work waits for cores, so workers should soon release theirs
     * @param closed nodes whose workers may start no further job
     * @param workers the Slurm ids of the workers that may still run a job, or null while the daemon does not know
     * @param timeLimitSeconds of each job, or 0
     */
    public record Orders(
            boolean cancel,
            boolean contended,
            List<String> closed,
            @Nullable List<Long> workers,
            long timeLimitSeconds) {}

    /**
     * A sweep as it was entered on the dashboard.
     *
     * @param name of the plan, which is saved in the folder "sweeps" of the user's home
     * @param parameters each such as "n = 1..10" or "wing = delta, swept"
     * @param start false only makes the list of jobs
     */
    public record Draft(
            String name,
            List<String> parameters,
            String command,
            @Nullable String user,
            @Nullable String queue,
            boolean start) {}

    /**
     * The result of a draft.
     *
     * @param firstJobs the first jobs, as the lines of a table
     * @param sweep null unless it was started
     */
    public record Drafted(
            String file,
            String plan,
            int jobs,
            List<String> firstJobs,
            @Nullable Integer sweep) {}

    /** A page of a sweep's failed jobs: those with numbers above that one. */
    public record Failures(int id, int after) {}

    /**
     * A job of a sweep that has failed.
     *
     * @param parameters each as NAME=VALUE
     * @param output the end of its stdout, and then of its stderr
     * @param folder where its files are kept
     */
    public record FailedJob(int job, List<String> parameters, String reason, String output, String folder) {}

    public static final Action<Which, SweepInfo> SWEEP = new Action<>("sweep", Which.class, SweepInfo.class);
    public static final Action<Failures, FailedJob> FAILED_JOBS =
            new Action<>("sweep-failures", Failures.class, FailedJob.class);
    /** Restarts the sweep's driver, as the sweep's user. */
    public static final Action<Which, Note> CONTINUE = new Action<>("continue-sweep", Which.class, Note.class);

    public static final Action<Draft, Drafted> DRAFT = new Action<>("draft-sweep", Draft.class, Drafted.class);
    public static final Action<Begin, SweepInfo> BEGIN = new Action<>("begin-sweep", Begin.class, SweepInfo.class);
    /** Refused while its driver runs, or if it is somebody else's. */
    public static final Action<Which, SweepInfo> RESUME = new Action<>("resume-sweep", Which.class, SweepInfo.class);

    public static final Action<Report, Orders> REPORT = new Action<>("report-sweep", Report.class, Orders.class);
    /** Sends the sweep each time that it changes, and last when it has ended or is interrupted. */
    public static final Action<Which, SweepInfo> FOLLOW = new Action<>("follow-sweep", Which.class, SweepInfo.class);

    public static final Action<Which, Note> CANCEL = new Action<>("cancel-sweep", Which.class, Note.class);
    public static final Action<Arguments.Nothing, SweepInfo> SWEEPS =
            new Action<>("sweeps", Arguments.Nothing.class, SweepInfo.class);

    /** Running sweeps come first, and then the newest. */
    public static final Action<Find, SweepInfo> FIND = new Action<>("find-sweeps", Find.class, SweepInfo.class);

    private SweepCalls() {}
}
