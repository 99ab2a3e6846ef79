package org.scmt.daemon.dispatch;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.scmt.api.Ipv4;
import org.scmt.api.ShellWords;
import org.scmt.api.SweepCalls;
import org.scmt.daemon.common.Digest;
import org.scmt.daemon.jobs.BatchJob;
import org.scmt.daemon.jobs.JobOptions;
import org.scmt.daemon.jobs.SlurmName;
import org.scmt.daemon.jobs.State;
import org.scmt.daemon.jobs.Work;
import org.scmt.daemon.shell.Scripts;
import org.scmt.daemon.slurm.Shape;
import org.scmt.daemon.slurm.Slurm;

/** Submits to Slurm the jobs and workers that have got their turn. The scripts are bootstrap/job.sh and bootstrap/sweep-worker.sh. */
record Handover(Slurm slurm, Work work, Workers workers, Setbacks setbacks, Scripts scripts, Ipv4 master) {
    private static final int TRIES = 3;

    void submit(List<Sharing.Start> starts) throws IOException {
        Map<BatchJob, BatchJob> changes = new HashMap<>();
        List<Long> released = new ArrayList<>();
        for (Sharing.Start start : starts) {
            Claim claim = start.claim();
            if (setbacks.of(claim).isPresent()) {
                continue;
            }
            try {
                if (claim instanceof Claim.OfJob one) {
                    changes.put(one.job(), one.job().handedOver(slurm.submit(launch(one.job(), start.shape()))));
                    setbacks.forget(claim.name());
                } else if (claim instanceof Claim.OfSweep sweep) {
                    long id = slurm.submit(launch(sweep, start.shape()));
                    workers.add(id, sweep);
                    released.add(id);
                }
            } catch (InterruptedIOException e) {
                // Slurm may be full, or the user may be holding sbatch up. Neither is to fail a job or to cost others
                // their turns.
                setbacks.noteForAllOf(claim.ticket().user(), "Slurm does not take it: " + e.getMessage() + ".");
            } catch (IOException e) {
                // Throws if Slurm is away, which is not the job's fault. The next look cancels those that it got.
                slurm.nodes();
                String reason = "Slurm refuses it: " + e.getMessage() + ".";
                if (setbacks.note(claim.name(), reason) >= TRIES && claim instanceof Claim.OfJob one) {
                    work.jobs().change(Map.of(one.job(), one.job().over(State.FAILED, reason)));
                }
            }
        }
        work.jobs().change(changes).forEach(job -> released.add(job.run().slurmId()));
        slurm.order(Slurm.Order.RELEASE, released);
    }

    private Slurm.Launch launch(BatchJob job, Shape shape) {
        Path output = work.outputs().of(job.id());
        // A restored master may have another /cluster.
        if (!Files.exists(output)) {
            work.outputs().create(job);
        }
        JobOptions options = job.work().options();
        JobOptions.OutputFiles files = options.files();
        String script = script(
                Map.of(
                        "export SCMT_JOB_ID",
                        job.id(),
                        "scmt_folder",
                        job.work().directory(),
                        "scmt_name",
                        files.jobName(),
                        "scmt_stdout",
                        files.stdout(),
                        "scmt_stderr",
                        files.stderr(),
                        "scmt_append",
                        files.append() || job.run().reruns() > 0 ? "yes" : ""),
                job.work().words(),
                scripts.job());
        return new Slurm.Launch(
                SlurmName.of(job),
                job.ticket().user(),
                shape,
                options.timeLimit(),
                job.work().directory(),
                output,
                options.flags(),
                work.jobs().environmentOf(job),
                script);
    }

    private Slurm.Launch launch(Claim.OfSweep claim, Shape shape) {
        SweepCalls.Report driver = claim.report();
        String script = script(
                Map.of(
                        "SWEEP_ID",
                        // It names a folder in /var/tmp, which nobody should be able to make first.
                        driver.id() + "." + Digest.of(List.of(driver.secret())).substring(0, 8),
                        "SWEEP_ADDRESS",
                        master,
                        "SWEEP_PORT",
                        driver.port(),
                        "SWEEP_SECRET",
                        driver.secret()),
                List.of(),
                scripts.sweepWorker());
        Duration limit = work.queues().termsOf(claim.ticket().queue()).limits().usualTime();
        return new Slurm.Launch(
                claim.name(),
                claim.ticket().user(),
                shape,
                limit.isZero() ? limit : limit.plus(SweepCalls.LIMITED_SHIFT),
                "/",
                Path.of("/dev/null"),
                List.of(),
                "",
                script);
    }

    /** With -p, Bash takes no options, functions or start-up file from the submitter's environment. */
    private static String script(Map<String, Object> variables, List<String> arguments, String body) {
        StringBuilder head = new StringBuilder("#!/bin/bash -p\n");
        variables.forEach((name, value) -> head.append(name)
                .append('=')
                .append(ShellWords.quote(List.of(value.toString())))
                .append('\n'));
        head.append("set -- ").append(ShellWords.quote(arguments)).append('\n');
        // sbatch takes CRLF for a file from Windows, and refuses it. The empty quotes part the two.
        return head.toString().replace("\r", "\r''") + body;
    }
}
