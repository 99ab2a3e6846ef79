package org.scmt.daemon.batch.submission;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.scmt.api.base.Text;
import org.scmt.api.batch.FrameworkCalls;
import org.scmt.daemon.batch.jobs.BatchJob;
import org.scmt.daemon.batch.jobs.Framework;
import org.scmt.daemon.batch.jobs.JobOptions;
import org.scmt.daemon.batch.jobs.JobQueue;
import org.scmt.daemon.batch.jobs.Jobs;
import org.scmt.daemon.batch.jobs.SubmissionInfo;
import org.scmt.daemon.batch.offers.Offer;
import org.scmt.daemon.batch.slurm.Portion;
import org.scmt.daemon.batch.slurm.SlurmUnits;
import org.scmt.invoked.Refusal;

/** Turns a framework's answer to an offer into jobs. Their #SBATCH lines are not read: the offer says what they get. */
public record TaskSubmission(Offer offer, JobQueue queue) {
    /** Refuses all the tasks if one is wrong, or if together they need more than the offer has. */
    public List<Jobs.NewJob> jobsFor(List<FrameworkCalls.NewTask> tasks) {
        Portion whole = offer.whole();
        long cores = tasks.stream().mapToLong(task -> portionOf(task).cores()).sum();
        long memory = tasks.stream().mapToLong(task -> portionOf(task).memory()).sum();
        if (tasks.size() > offer.tasks() || cores > whole.cores() || memory > whole.memory()) {
            throw Refusal.badInput(
                    "The offer has room for " + inWords(offer.tasks(), whole.cores(), whole.memory()) + ", not for "
                            + inWords(tasks.size(), cores, memory) + ". Answer with less, or poll for larger tasks.");
        }
        return tasks.stream().map(this::jobFor).toList();
    }

    private Jobs.NewJob jobFor(FrameworkCalls.NewTask task) {
        Framework framework = offer.framework();
        Duration time = task.time() == null ? queue.limits().usualTime() : SlurmUnits.time(task.time());
        JobOptions options = JobOptions.of(portionOf(task).asRequest(), time);
        Submission.requireAllowed(options, queue);
        String name = SubmissionValidator.label("A task's name", task.name());
        return new Jobs.NewJob(
                new SubmissionInfo(framework.user(), queue.name(), name, "", Instant.now()),
                new BatchJob.Work(
                        Submission.checkedCommand(task.words()),
                        framework.terms().directory(),
                        0,
                        options,
                        framework.id()),
                "");
    }

    private Portion portionOf(FrameworkCalls.NewTask task) {
        if (task.cores() < 0 || task.memory() < 0) {
            throw Refusal.badInput(
                    "A task's cores and memory cannot be negative. Leave them out to get what the poll asked for.");
        }
        Portion usual = offer.forOneTask();
        return new Portion(
                usual.node(),
                task.cores() == 0 ? usual.cores() : task.cores(),
                task.memory() == 0 ? usual.memory() : task.memory());
    }

    private static String inWords(int tasks, long cores, long memory) {
        return Text.count(tasks, "task") + " with " + Text.count(cores, "core") + " and " + memory + " MiB in all";
    }
}
