package org.scmt.api;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scmt.invoked.Action;

/** The actions on jobs, queues and node policies. Names here are part of the protocol. */
public final class JobCalls {
    /**
     * A job.
     *
     * @param words one is a line for the shell, and several are a program with its arguments
     * @param directory without one, the user's home
     * @param user without one, root for an admin and the token's own account for a user
     * @param tasks 0 for one
     * @param retries how often it runs again if its node dies; without it, the queue's number
     */
    public record Submit(
            List<String> words,
            @Nullable String directory,
            @Nullable String user,
            @Nullable String queue,
            int tasks,
            @Nullable String description,
            @Nullable String mail,
            @Nullable Integer retries) {}

    /**
     * Narrows the list of jobs.
     *
     * @param last at most that many of those that have ended, and as many of those that wait; 0 for all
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

    /** What is left out stays as it is. The time is such as 10m, or off. */
    public record SetQueue(
            String name,
            @Nullable Integer weight,
            @Nullable Integer retries,
            @Nullable String niceAfter) {}

    public record RemoveQueue(String name) {}

    /**
     * A queue.
     *
     * @param niceAfterSeconds 0 if its jobs are never niced down
     */
    public record QueueInfo(String name, int weight, int retries, long niceAfterSeconds, int queued, int running) {}

    /** No text takes the policy away. The file's name is for messages. */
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
    public static final Action<Cancel, Note> CANCEL = new Action<>("cancel", Cancel.class, Note.class);
    public static final Action<Output, Actions.Piece> OUTPUT =
            new Action<>("output", Output.class, Actions.Piece.class);
    /** The last 64 KiB of it, as printable text. */
    public static final Action<Which, Note> TAIL = new Action<>("tail", Which.class, Note.class);

    public static final Action<Actions.Nothing, QueueInfo> QUEUES =
            new Action<>("queues", Actions.Nothing.class, QueueInfo.class);
    public static final Action<SetQueue, Note> SET_QUEUE = new Action<>("set-queue", SetQueue.class, Note.class);
    public static final Action<RemoveQueue, Note> REMOVE_QUEUE =
            new Action<>("remove-queue", RemoveQueue.class, Note.class);
    public static final Action<Actions.Nothing, PolicyInfo> POLICIES =
            new Action<>("policies", Actions.Nothing.class, PolicyInfo.class);
    public static final Action<SetPolicy, Note> SET_POLICY = new Action<>("set-policy", SetPolicy.class, Note.class);

    private JobCalls() {}
}
