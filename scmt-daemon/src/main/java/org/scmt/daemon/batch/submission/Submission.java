package org.scmt.daemon.batch.submission;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.scmt.api.base.Text;
import org.scmt.api.batch.JobCalls;
import org.scmt.daemon.batch.jobs.BatchJob;
import org.scmt.daemon.batch.jobs.JobOptions;
import org.scmt.daemon.batch.jobs.JobQueue;
import org.scmt.daemon.batch.jobs.SubmissionInfo;
import org.scmt.daemon.batch.slurm.SlurmUnits;
import org.scmt.daemon.master.users.Account;
import org.scmt.invoked.Refusal;

/** A request to run a job, with what its script adds to it. */
public final class Submission {
    private static final int MAX_COMMAND_BYTES = 60_000;
    private static final int MAX_ENVIRONMENT_BYTES = 256 * 1024;

    private final SubmitOptions submitOptions;
    private final List<String> words;
    private final Path folder;
    private final String environment;

    public Submission(JobCalls.Submit request, Account user, Path from) throws IOException {
        List<String> typed = checkedCommand(request.words());
        Optional<JobScript> script = JobScript.of(typed, from, user);
        submitOptions =
                new SubmitOptions(request, script.map(JobScript::sbatchOptions).orElse(Map.of()));
        String elsewhere = submitOptions.script().get(SbatchOption.CHDIR);
        folder = elsewhere == null ? from : from.resolve(elsewhere).normalize();
        words = elsewhere == null ? typed : script.orElseThrow().namedInFull(typed);
        // An admin's environment may hold secrets, so it is not passed to another user's job.
        environment = user.name().equals(request.submitter()) && submitOptions.keepsEnvironment()
                ? checked(Objects.toString(request.environment(), ""))
                : "";
    }

    static List<String> checkedCommand(List<String> words) {
        String command = String.join(" ", words);
        if (command.isBlank() || command.indexOf(0) >= 0 || command.getBytes(UTF_8).length > MAX_COMMAND_BYTES) {
            throw Refusal.badInput("Give a command of at most 60 kB. A longer one belongs in a script under /cluster.");
        }
        // One word is a script for Bash, which may have been typed in a browser or on Windows.
        return words.size() == 1 ? List.of(command.replace("\r\n", "\n")) : List.copyOf(words);
    }

    private static String checked(String environment) {
        if (environment.length() > MAX_ENVIRONMENT_BYTES / 3 * 4 || !environment.matches("[A-Za-z0-9+/]*+={0,2}")) {
            throw Refusal.badInput("The environment is at most 256 KiB, in Base64. Unset what the job does not need.");
        }
        return environment;
    }

    public SubmissionInfo infoFor(Account user, SubmissionValidator validator) {
        return validator.submissionInfoFor(
                user, submitOptions.queue(), submitOptions.description(), submitOptions.mail());
    }

    public String environment() {
        return environment;
    }

    public BatchJob.Work workIn(JobQueue queue) {
        JobOptions options = submitOptions.options(queue, environment.length());
        requireAllowed(options, queue);
        return new BatchJob.Work(words, folder.toString(), submitOptions.retries(queue), options);
    }

    /** Refuses a job that the queue's limits would never let run. */
    static void requireAllowed(JobOptions options, JobQueue queue) {
        JobQueue.Limits limits = queue.limits();
        if (!limits.allowsTime(options.timeLimit())) {
            throw Refusal.badInput("A job in the queue " + queue.name() + " may run for at most "
                    + SlurmUnits.inWords(limits.maxTime()) + ". Give a shorter --time.");
        }
        if (!limits.allowsCores(options.resources().cores())) {
            throw Refusal.badInput("One user may have at most " + Text.count(limits.maxCores(), "core")
                    + " in the queue " + queue.name() + ", and this job needs "
                    + options.resources().cores() + ". See: scmt queue");
        }
        if (limits.maxCores() > 0 && options.resources().spread().exclusive()) {
            throw Refusal.badInput(
                    "The queue " + queue.name()
                            + " limits each user's cores, so it gives no whole nodes. Ask for the cores and the memory that the job needs.");
        }
    }
}
