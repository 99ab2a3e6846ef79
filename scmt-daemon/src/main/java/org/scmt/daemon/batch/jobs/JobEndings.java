package org.scmt.daemon.batch.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.scmt.api.base.Text;
import org.scmt.daemon.batch.slurm.ResourceRequest;
import org.scmt.daemon.batch.slurm.Slurm;
import org.scmt.daemon.batch.slurm.SlurmUnits;

/** Decides a job's new state when its run has ended, and which limit ended the run. */
public record JobEndings(Outputs outputs) {
    private static final int LAST_WORDS = 2048;

    /** When Slurm enforces memory limits by polling, it names this cause only in the job's output. */
    private static final Pattern OUT_OF_MEMORY = Pattern.compile("(?i)exceeded (job )?memory limit|oom[-_]kill");

    private static final Map<String, String> OTHER_CAUSES = Map.of(
            "scmt: The job has printed more",
                    "It printed more than the limit of 256 MB. Write large results to a file.",
            "scmt: Your files take more", "Its user's files take more than their share of the disk. Delete some.",
            "that you may enter. Nodes share only /cluster.", "Its folder was gone when it was to start.");

    public BatchJob after(BatchJob job, Slurm.Ending ending) {
        String state = ending.state();
        if (state.equals("COMPLETED")) {
            return job.ended(
                    JobState.DONE, ending, 0, job.isCancelling() ? "It had ended before it could be cancelled." : "");
        }
        if (job.isCancelling() && !state.equals("FAILED")) {
            return job.ended(JobState.CANCELLED, ending, null, job.run().reason());
        }
        if (state.equals("NODE_FAIL") || state.equals("BOOT_FAIL")) {
            return lostItsNode(job, ending);
        }
        Integer exit = state.equals("FAILED") ? ending.exit() : null;
        return limitMet(job, ending)
                .map(limit -> job.ended(JobState.FAILED, ending, exit, limit))
                .orElseGet(() -> switch (state) {
                    // Slurm fails a job whose output it cannot open. The node stays open, so this uses a retry.
                    case "FAILED" ->
                        launchFailed(job, ending)
                                ? lost(job, "it could not start on " + ending.nodes())
                                : job.ended(JobState.FAILED, ending, exit, "");
                    // slurmd cancels a job that it cannot start, as on a full disk, and its node is then drained.
                    case "CANCELLED" ->
                        launchFailed(job, ending) && !job.waitsForBoot()
                                ? job.sentBack("It could not start on " + ending.nodes() + ". See: sinfo -R")
                                : job.ended(JobState.CANCELLED, ending, null, "It was cancelled in Slurm.");
                    default -> job.ended(JobState.FAILED, ending, null, "Slurm ended it as " + Text.quote(state) + ".");
                });
    }

    public BatchJob lostItsNode(BatchJob job, Slurm.Ending ending) {
        return lost(job, "it lost its node" + (ending.nodes().isEmpty() ? "" : " (it ran on " + ending.nodes() + ")"));
    }

    public BatchJob lost(BatchJob job, String how) {
        OptionalInt exit = outputs.attempts().exitOf(job.id());
        return exit.isPresent() ? job.exited(exit.getAsInt()) : job.lost(how);
    }

    private boolean launchFailed(BatchJob job, Slurm.Ending ending) {
        return !ending.nodes().isEmpty() && !outputs.attempts().hasStarted(job);
    }

    private Optional<String> limitMet(BatchJob job, Slurm.Ending ending) {
        JobOptions options = job.work().options();
        if (ending.state().equals("TIMEOUT") || (ending.state().equals("CANCELLED") && ranOutOfTime(options, ending))) {
            return Optional.of("It reached its time limit"
                    + (options.seconds() == 0 ? "" : " of " + SlurmUnits.inWords(options.timeLimit())) + ".");
        }
        String said = new String(outputs.last(job.id(), LAST_WORDS), UTF_8);
        if (ending.state().equals("OUT_OF_MEMORY")
                || OUT_OF_MEMORY.matcher(said).find()) {
            ResourceRequest.Memory memory = options.resources().memory();
            return Optional.of("It went over its memory limit"
                    + (memory.perNode() > 0
                            ? " of " + memory.perNode() + " MiB"
                            : memory.perCore() > 0
                                    ? " of " + memory.perCore() + " MiB for each core"
                                    : ", which is its cores' share of the node's")
                    + ". Ask for more with --mem.");
        }
        return OTHER_CAUSES.entrySet().stream()
                .filter(cause -> said.contains(cause.getKey()))
                .map(Map.Entry::getValue)
                .findAny();
    }

    private static boolean ranOutOfTime(JobOptions options, Slurm.Ending ending) {
        return options.seconds() > 0
                && ending.runTime()
                        .filter(time -> time.toSeconds() >= options.seconds())
                        .isPresent();
    }
}
