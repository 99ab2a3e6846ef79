package org.scmt.daemon.batch.jobs;

import java.nio.file.Path;
import java.util.Optional;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.monitoring.delivery.Outbox;

/** The stores for queues, jobs, sweeps, frameworks and job output. */
public record BatchStores(
        Queues queues, Jobs jobs, Sweeps sweeps, Frameworks frameworks, TaskUpdates updates, Outputs outputs) {
    public static BatchStores open(Database database, Path outputFolder, Outbox outbox, Runnable changed) {
        Outputs outputs = new Outputs(outputFolder);
        TaskUpdates updates = new TaskUpdates(database);
        return new BatchStores(
                new Queues(database, changed),
                new Jobs(database, outputs, outbox, updates, changed),
                new Sweeps(database, outbox, changed),
                new Frameworks(database),
                updates,
                outputs);
    }

    /** The submission of the job or sweep with that Slurm name, if it is SCMT's and still stored. */
    public Optional<SubmissionInfo> submissionInfoOf(SlurmName name) {
        return switch (name.kind()) {
            case JOB -> jobs.find(name.number()).map(BatchJob::info);
            case SWEEP -> sweeps.find(name.number()).map(Sweep::info);
            case PLAIN -> Optional.empty();
        };
    }
}
