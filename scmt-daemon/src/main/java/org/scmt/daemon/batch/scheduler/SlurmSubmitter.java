package org.scmt.daemon.batch.scheduler;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.ShellWords;
import org.scmt.api.batch.SweepCalls;
import org.scmt.daemon.base.common.Digest;
import org.scmt.daemon.batch.jobs.BatchJob;
import org.scmt.daemon.batch.jobs.BatchStores;
import org.scmt.daemon.batch.jobs.JobOptions;
import org.scmt.daemon.batch.jobs.JobState;
import org.scmt.daemon.batch.jobs.SlurmName;
import org.scmt.daemon.batch.slurm.ResourceRequest;
import org.scmt.daemon.batch.slurm.Slurm;
import org.scmt.daemon.batch.slurm.SlurmText;
import org.scmt.daemon.remote.shell.Scripts;

/** Submits to Slurm the jobs and workers that have got their turn. The scripts are bootstrap/job.sh and bootstrap/sweep-worker.sh. */
record SlurmSubmitter(
        Slurm slurm, BatchStores batch, SweepWorkers workers, SubmitBackoff backoff, Scripts scripts, Ipv4 master) {
    private static final int TRIES = 3;

    void submit(List<FairShareScheduler.Start> starts) throws IOException {
        Map<BatchJob, BatchJob> changes = new HashMap<>();
        List<Long> released = new ArrayList<>();
        for (FairShareScheduler.Start start : starts) {
            CoreRequest request = start.coreRequest();
            if (backoff.of(request).isPresent()) {
                continue;
            }
            try {
                if (request instanceof CoreRequest.OfJob one) {
                    changes.put(one.job(), one.job().handedOver(slurm.submit(launch(one.job(), start.resources()))));
                    backoff.forget(request.name());
                } else if (request instanceof CoreRequest.OfSweep sweep) {
                    long id = slurm.submit(launch(sweep, start.resources()));
                    workers.add(id, sweep);
                    released.add(id);
                }
            } catch (InterruptedIOException e) {
                // Slurm may be full, or the user may block sbatch. Neither should fail a job or delay other users.
                backoff.noteForAllOf(request.info().user(), "Slurm does not accept it: " + e.getMessage() + ".");
            } catch (IOException e) {
                // Throws if Slurm is down, which is not the job's fault. The next poll cancels what Slurm got.
                slurm.nodes();
                String reason = "Slurm refuses it: " + e.getMessage() + ".";
                boolean isFinal = backoff.note(request.name(), reason) >= TRIES && !SlurmText.blamesMaster(reason);
                if (isFinal && request instanceof CoreRequest.OfJob one) {
                    batch.jobs().change(Map.of(one.job(), one.job().over(JobState.FAILED, reason)));
                }
            }
        }
        batch.jobs().change(changes).forEach(job -> released.add(job.run().slurmId()));
        slurm.order(Slurm.Order.RELEASE, released);
    }

    private Slurm.Launch launch(BatchJob job, ResourceRequest resources) {
        batch.outputs().createMissing(job);
        JobOptions options = job.work().options();
        JobOptions.OutputFiles files = options.files();
        String variables = assignment("export SCMT_JOB_ID", job.id())
                + assignment("scmt_attempts", batch.outputs().attempts().of(job.id()))
                + assignment("scmt_folder", job.work().directory())
                + assignment("scmt_name", files.jobName())
                + assignment("scmt_stdout", files.stdout())
                + assignment("scmt_stderr", files.stderr())
                + assignment("scmt_append", files.append() || job.run().reruns() > 0 ? "yes" : "");
        return new Slurm.Launch(
                SlurmName.of(job),
                job.info().user(),
                resources,
                options.timeLimit(),
                job.work().directory(),
                batch.outputs().of(job.id()),
                options.flags(),
                batch.jobs().environmentOf(job),
                script(variables, job.work().words(), scripts.job()));
    }

    private Slurm.Launch launch(CoreRequest.OfSweep claim, ResourceRequest resources) {
        SweepCalls.Report driver = claim.report();
        // This names a folder in /var/tmp. It must be unguessable, so that nobody can create it first.
        String id = driver.id() + "." + Digest.of(List.of(driver.secret())).substring(0, 8);
        String variables = assignment("SWEEP_ID", id)
                + assignment("SWEEP_ADDRESS", master)
                + assignment("SWEEP_PORT", driver.port())
                + assignment("SWEEP_SECRET", driver.secret());
        String script = script(variables, List.of(), scripts.sweepWorker());
        Duration limit = batch.queues().termsOf(claim.queue()).limits().usualTime();
        Duration session = limit.isZero() ? limit : limit.plus(SweepCalls.LIMITED_SESSION);
        String user = claim.info().user();
        Path nowhere = Path.of("/dev/null");
        return new Slurm.Launch(claim.name(), user, resources, session, "/", nowhere, List.of(), "", script);
    }

    private static String assignment(String name, Object value) {
        return name + "=" + ShellWords.quote(List.of(value.toString())) + "\n";
    }

    /** With -p, Bash takes no options, functions or start-up file from the submitter's environment. */
    private static String script(String variables, List<String> arguments, String body) {
        String head = "#!/bin/bash -p\n" + variables + "set -- " + ShellWords.quote(arguments) + "\n";
        // sbatch refuses a script with CRLF as a Windows file. The empty quotes separate CR from LF.
        return head.replace("\r", "\r''") + body;
    }
}
