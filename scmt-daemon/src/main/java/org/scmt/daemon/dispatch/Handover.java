package org.scmt.daemon.dispatch;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.scmt.api.Ipv4;
import org.scmt.api.ShellWords;
import org.scmt.api.SweepCalls;
import org.scmt.daemon.common.Deadline;
import org.scmt.daemon.common.Digest;
import org.scmt.daemon.jobs.BatchJob;
import org.scmt.daemon.jobs.Jobs;
import org.scmt.daemon.jobs.Outputs;
import org.scmt.daemon.jobs.State;
import org.scmt.daemon.jobs.Ticket;
import org.scmt.daemon.shell.Scripts;
import org.scmt.daemon.slurm.Slurm;

/** Submits to Slurm what has got its turn. The scripts are bootstrap/job.sh and bootstrap/sweep-worker.sh. */
final class Handover {
    private static final int TRIES = 3;
    private static final Duration REST = Duration.ofSeconds(10);
    private static final Duration LONG_REST = Duration.ofMinutes(3);

    private final Slurm slurm;
    private final Jobs jobs;
    private final Outputs outputs;
    private final Scripts scripts;
    private final Ipv4 master;
    private final Map<String, Setback> setbacks = new ConcurrentHashMap<>();

    private record Setback(int count, Deadline rested, String reason) {}

    Handover(Slurm slurm, Jobs jobs, Outputs outputs, Scripts scripts, Ipv4 master) {
        this.slurm = slurm;
        this.jobs = jobs;
        this.outputs = outputs;
        this.scripts = scripts;
        this.master = master;
    }

    /** Why Slurm has just refused what has that name, if it has. */
    Optional<String> refusalOf(String name, Ticket ticket) {
        return Stream.of(name, "user " + ticket.user())
                .map(setbacks::get)
                .filter(setback -> setback != null && !setback.rested().hasPassed())
                .map(Setback::reason)
                .findFirst();
    }

    void submit(List<Sharing.Start> starts) throws IOException {
        Map<BatchJob, BatchJob> changes = new HashMap<>();
        for (Sharing.Start start : starts) {
            Claim claim = start.claim();
            if (refusalOf(claim.name(), claim.ticket()).isPresent()) {
                continue;
            }
            try {
                long id = slurm.submit(launch(claim, start.excluded()));
                setbacks.remove(claim.name());
                if (claim instanceof Claim.OfJob one) {
                    changes.put(one.job(), one.job().handedOver(id));
                }
            } catch (InterruptedIOException e) {
                // Slurm may be full, or the user may be holding sbatch up. Neither is to fail a job or to cost others
                // their turns.
                setbacks.put(
                        "user " + claim.ticket().user(),
                        new Setback(0, Deadline.after(LONG_REST), "Slurm does not take it: " + e.getMessage() + "."));
            } catch (IOException e) {
                // Throws if Slurm is away, which is not the job's fault. The next look adopts those that it got.
                slurm.slots();
                refused(claim, "Slurm refuses it: " + e.getMessage() + ".");
            }
        }
        slurm.order(
                Slurm.Order.RELEASE,
                jobs.change(changes).stream().map(job -> job.run().slurmId()).toList());
    }

    private void refused(Claim claim, String reason) {
        Setback setback = setbacks.merge(
                claim.name(),
                new Setback(1, Deadline.after(REST), reason),
                (old, next) -> new Setback(old.count() + 1, next.rested(), reason));
        if (claim instanceof Claim.OfJob one && setback.count() >= TRIES) {
            jobs.change(Map.of(one.job(), one.job().over(State.FAILED, reason)));
            setbacks.remove(claim.name());
        }
    }

    private Slurm.Launch launch(Claim claim, Set<String> excluded) {
        String user = claim.ticket().user();
        if (claim instanceof Claim.OfJob one) {
            BatchJob job = one.job();
            // A restored master may have another /cluster.
            if (!Files.exists(outputs.of(job.id()))) {
                outputs.create(job);
            }
            String script =
                    script(Map.of("export SCMT_JOB_ID", job.id()), job.work().words(), scripts.job());
            return new Slurm.Launch(
                    claim.name(),
                    user,
                    claim.cores(),
                    job.work().directory(),
                    outputs.of(job.id()),
                    excluded,
                    true,
                    script);
        }
        // A worker too many finds nothing to do, so workers need no holding.
        SweepCalls.Report driver = ((Claim.OfSweep) claim).report();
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
        return new Slurm.Launch(claim.name(), user, 1, "/", Path.of("/dev/null"), excluded, false, script);
    }

    private static String script(Map<String, Object> variables, List<String> arguments, String body) {
        StringBuilder head = new StringBuilder("#!/bin/bash\n");
        variables.forEach((name, value) -> head.append(name)
                .append('=')
                .append(ShellWords.quote(List.of(value.toString())))
                .append('\n'));
        head.append("set -- ").append(ShellWords.quote(arguments)).append('\n');
        // sbatch takes CRLF for a file from Windows, and refuses it. The empty quotes part the two.
        return head.toString().replace("\r", "\r''") + body;
    }
}
