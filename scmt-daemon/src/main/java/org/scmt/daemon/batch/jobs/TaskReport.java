package org.scmt.daemon.batch.jobs;

import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.scmt.api.batch.FrameworkCalls;
import org.scmt.api.batch.JobInfo;
import org.scmt.daemon.batch.slurm.Portion;

/** Describes a job as its framework sees it. */
public final class TaskReport {
    private TaskReport() {}

    public static FrameworkCalls.TaskInfo of(BatchJob task) {
        // A task that was sent back never runs again. It fails once its run has left Slurm.
        JobState state = task.wasSentBack() ? JobState.CANCELLING : task.run().state();
        return of(task, state.word(), task.run().exit(), task.run().reason());
    }

    /** The task at an earlier state than its end. */
    static FrameworkCalls.TaskInfo reached(BatchJob task, JobState state) {
        return of(task, state.word(), null, "");
    }

    public static FrameworkCalls.TaskInfo unknown(BatchJob task, String why) {
        return of(task, JobInfo.UNKNOWN, null, why);
    }

    private static FrameworkCalls.TaskInfo of(BatchJob task, String state, @Nullable Integer exit, String reason) {
        Portion portion = task.portion();
        return new FrameworkCalls.TaskInfo(
                task.id(),
                task.info().description(),
                state,
                portion.node(),
                portion.cores(),
                portion.memory(),
                exit,
                StringUtils.stripToNull(reason));
    }
}
