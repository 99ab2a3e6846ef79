package org.scmt.daemon.batch.usage;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.scmt.api.base.Durations;
import org.scmt.api.batch.JobCalls;
import org.scmt.daemon.batch.jobs.Sweeps;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Refusal;

/** Reports on the use of the cluster. */
public record UsageActions(Usage usage, Sweeps sweeps) {
    private static final String USUAL_TIME = "7d";

    public void addTo(Router router) {
        router.add(
                JobCalls.USAGE,
                Role.VIEWER,
                (request, call) -> report(request).byUserAndQueue().forEach(call::send));
        router.add(
                JobCalls.USAGE_HISTORY,
                Role.VIEWER,
                (request, call) -> call.send(report(request).coresInUse()));
    }

    private UsageReport report(JobCalls.Since request) {
        Duration time = Durations.parse(Objects.requireNonNullElse(request.since(), USUAL_TIME));
        try {
            usage.catchUp();
        } catch (IOException e) {
            throw Refusal.failed("Cannot read Slurm's log of ended jobs: " + e.getMessage());
        }
        Instant now = Instant.now();
        return new UsageReport(usage, sweeps, now.minus(time), now);
    }
}
