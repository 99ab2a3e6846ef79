package org.scmt.api.batch;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Note;
import org.scmt.invoked.Action;

/**
 * The actions of frameworks: programs that are offered cores, and answer with tasks. A framework is named as NAME by
 * its own user, and as USER/NAME by anybody. Memory is in MiB. Names here are part of the protocol.
 */
public final class FrameworkCalls {
    /**
     * A new framework, or one that has restarted.
     *
     * @param directory where its tasks run; without one, the user's home
     * @param weight 0 stands for 1
     * @param priority among one user's frameworks, the higher one always goes first
     */
    public record Register(
            String framework,
            @Nullable String queue,
            @Nullable String directory,
            int weight,
            int priority) {}

    /**
     * Says what a framework wants, and asks for its news.
     *
     * @param tasks how many more it could start, including those for offers that it has not answered
     * @param cores of one task; 0 stands for 1
     * @param memory of one task; 0 for its cores' share of the node's
     * @param receipt of the last news that it has handled, whose updates are then not sent again
     * @param waitSeconds how long to wait if there is no news
     */
    public record PollFramework(
            String framework,
            int tasks,
            int cores,
            int memory,
            @Nullable String receipt,
            int waitSeconds) {}

    /**
     * The answer to a poll.
     *
     * @param offers all that are open
     * @param updates the states that its tasks have reached, oldest first
     * @param reason why it gets no more offers now
     */
    public record FrameworkNews(
            List<OfferInfo> offers,
            List<TaskInfo> updates,
            String receipt,
            @Nullable String reason) {}

    /** Cores and memory on one node, for at most that many tasks. */
    public record OfferInfo(String id, String node, int cores, int memory, int tasks) {}

    /**
     * Ends an offer. Without tasks, it is declined.
     *
     * @param refuseSeconds how long a declined node is not offered again; 0 for the default
     */
    public record AnswerOffer(String framework, String offer, List<NewTask> tasks, int refuseSeconds) {}

    /**
     * A task to start.
     *
     * @param name the framework's own label for it
     * @param words one is a line for the shell, and several are a program with its arguments
     * @param cores like memory, 0 for as much as the poll asked for
     * @param time its time limit, as for a job
     */
    public record NewTask(
            @Nullable String name,
            List<String> words,
            int cores,
            int memory,
            @Nullable String time) {
        @Override
        public String toString() {
            return "a task";
        }
    }

    /**
     * A task. It is also a job, and has that job's id.
     *
     * @param state as a job's
     * @param exit null unless its command ended
     */
    public record TaskInfo(
            int job,
            String name,
            String state,
            String node,
            int cores,
            int memory,
            @Nullable Integer exit,
            @Nullable String reason) {}

    public record KillTask(String framework, int job) {}

    public record WhichFramework(String framework) {}

    /**
     * A framework.
     *
     * @param connected whether it has polled in the last seconds
     * @param tasks those that have not ended; cores and memory are theirs
     * @param share its dominant share: of the cluster's cores or of its memory, whichever is larger
     * @param wanted how many more tasks it could start
     * @param reason why it gets no more offers now
     */
    public record FrameworkInfo(
            String name,
            String user,
            String queue,
            int weight,
            int priority,
            boolean connected,
            int tasks,
            int cores,
            long memory,
            double share,
            int wanted,
            int offeredCores,
            @Nullable String reason) {}

    public static final Action<Register, FrameworkInfo> REGISTER =
            new Action<>("register-framework", Register.class, FrameworkInfo.class);
    public static final Action<PollFramework, FrameworkNews> POLL =
            new Action<>("poll-framework", PollFramework.class, FrameworkNews.class);
    public static final Action<AnswerOffer, TaskInfo> ANSWER =
            new Action<>("answer-offer", AnswerOffer.class, TaskInfo.class);
    public static final Action<KillTask, TaskInfo> KILL = new Action<>("kill-task", KillTask.class, TaskInfo.class);
    public static final Action<WhichFramework, TaskInfo> TASKS =
            new Action<>("framework-tasks", WhichFramework.class, TaskInfo.class);
    public static final Action<WhichFramework, Note> REMOVE =
            new Action<>("remove-framework", WhichFramework.class, Note.class);
    public static final Action<Arguments.Nothing, FrameworkInfo> FRAMEWORKS =
            new Action<>("frameworks", Arguments.Nothing.class, FrameworkInfo.class);

    private FrameworkCalls() {}
}
