package org.scmt.api.batch;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Find;
import org.scmt.api.base.Note;
import org.scmt.api.base.Piece;
import org.scmt.api.monitoring.Series;
import org.scmt.invoked.Action;

/** The actions on jobs, queues and node policies. Names here are part of the protocol. */
public final class JobCalls {
    /**
     * A job.
     *
     * @param words one is a line for the shell, and several are a program with its arguments
     * @param directory without one, the user's home
     * @param user without one, root for an admin and the token's own account for a user
     * @param tasks like nodes and cpusPerTask, 0 leaves it to the script's #SBATCH lines
     * @param retries how often it runs again if its node dies; without it, the queue's number
     * @param time such as 2h, 1:30:00 or 90, which is minutes
     * @param mem on each node, such as 500M
     * @param on the node set that it may use
     * @param after the jobs that must be done first
     * @param environment NAME=VALUE, each ended by NUL, in Base64
     * @param submitter whose environment that is; it is dropped if the job runs as somebody else
     */
    public record Submit(
            List<String> words,
            @Nullable String directory,
            @Nullable String user,
            @Nullable String queue,
            int tasks,
            @Nullable String description,
            @Nullable String mail,
            @Nullable Integer retries,
            @Nullable String time,
            @Nullable String mem,
            int nodes,
            int cpusPerTask,
            @Nullable String on,
            List<Integer> after,
            @Nullable String environment,
            @Nullable String submitter) {
        @Override
        public String toString() {
            return "a job";
        }
    }

    /**
     * A job of plain sbatch or srun that has not ended.
     *
     * @param id Slurm's
     * @param state queued, running or unknown
     */
    public record PlainJob(
            String id,
            String user,
            String state,
            int cores,
            @Nullable String nodes,
            @Nullable String reason) {}

    /** A length of time up to now, such as 7d, which is the default. */
    public record Since(@Nullable String since) {}

    /**
     * Narrows the list of jobs.
     *
     * @param last at most that many ended jobs, and as many waiting jobs; 0 for all
     */
    public record Filter(
            List<Integer> ids,
            @Nullable String user,
            @Nullable String queue,
            int last) {}

    public record Cancel(List<Integer> ids) {}

    /** Asks for what a job has printed. Following goes on until the job ends. */
    public record Output(int id, boolean follow) {}

    public record Which(int id) {}

    /**
     * Up to the last 64 KiB of what a job has printed, as printable text.
     *
     * @param start how many bytes come before it
     * @param size of all the output
     */
    public record Tail(String message, long start, long size) {}

    /** Omitted values stay as they are. A time is a duration such as 10m, or off. The cores are a number, or off. */
    public record SetQueue(
            String name,
            @Nullable Integer weight,
            @Nullable Integer retries,
            @Nullable String niceAfter,
            @Nullable String defaultTime,
            @Nullable String maxTime,
            @Nullable String maxCores) {}

    public record RemoveQueue(String name) {}

    /**
     * A queue.
     *
     * @param niceAfterSeconds 0 if the nice value of its jobs is never raised
     * @param maxCores of one user; like the two times, 0 for no limit
     */
    public record QueueInfo(
            String name,
            int weight,
            int retries,
            long niceAfterSeconds,
            int queued,
            int running,
            long defaultSeconds,
            long maxSeconds,
            int maxCores) {}

    /** Without text, the policy is removed. The file name is used only in messages. */
    public record SetPolicy(
            String nodes, @Nullable String file, @Nullable String text) {}

    /**
     * A node that has a policy.
     *
     * @param state open, closed (no job starts) or busy (jobs are stopped)
     */
    public record PolicyInfo(
            String node, String state, @Nullable String reason, String text) {}

    public static final Action<Submit, JobInfo> SUBMIT = new Action<>("submit", Submit.class, JobInfo.class);
    public static final Action<Filter, JobInfo> JOBS = new Action<>("jobs", Filter.class, JobInfo.class);
    public static final Action<Arguments.Nothing, PlainJob> PLAIN_JOBS =
            new Action<>("plain-jobs", Arguments.Nothing.class, PlainJob.class);
    public static final Action<Since, UsageInfo> USAGE = new Action<>("usage", Since.class, UsageInfo.class);
    public static final Action<Since, Series> USAGE_HISTORY = new Action<>("usage-history", Since.class, Series.class);
    public static final Action<Cancel, Note> CANCEL = new Action<>("cancel", Cancel.class, Note.class);
    public static final Action<Output, Piece> OUTPUT = new Action<>("output", Output.class, Piece.class);
    public static final Action<Which, Tail> TAIL = new Action<>("tail", Which.class, Tail.class);

    public static final Action<Arguments.Nothing, QueueInfo> QUEUES =
            new Action<>("queues", Arguments.Nothing.class, QueueInfo.class);
    public static final Action<SetQueue, Note> SET_QUEUE = new Action<>("set-queue", SetQueue.class, Note.class);
    public static final Action<RemoveQueue, Note> REMOVE_QUEUE =
            new Action<>("remove-queue", RemoveQueue.class, Note.class);
    public static final Action<Arguments.Nothing, PolicyInfo> POLICIES =
            new Action<>("policies", Arguments.Nothing.class, PolicyInfo.class);
    public static final Action<SetPolicy, Note> SET_POLICY = new Action<>("set-policy", SetPolicy.class, Note.class);

    /** Running jobs come first, and then the oldest. */
    public static final Action<Find, JobInfo> FIND_OPEN = new Action<>("find-open-jobs", Find.class, JobInfo.class);

    public static final Action<Find, PlainJob> FIND_PLAIN = new Action<>("find-plain-jobs", Find.class, PlainJob.class);
    /** The most recently ended job comes first. */
    public static final Action<Find, JobInfo> FIND_ENDED = new Action<>("find-ended-jobs", Find.class, JobInfo.class);

    private JobCalls() {}
}
