package org.scmt.daemon.jobs;

import java.nio.file.Path;
import java.util.Optional;
import org.scmt.daemon.database.Database;

/** The stores of all that is handed in. */
public record Work(Queues queues, Jobs jobs, Sweeps sweeps, Outputs outputs) {
    public static Work open(Database database, Path outputFolder, Postman postman, Runnable changed) {
        Outputs outputs = new Outputs(outputFolder);
        return new Work(
                new Queues(database, changed),
                new Jobs(database, outputs, postman, changed),
                new Sweeps(database, postman, changed),
                outputs);
    }

    /** The ticket of what has that name in Slurm, if it is SCMT's and still kept. */
    public Optional<Ticket> ticketOf(SlurmName name) {
        return switch (name.kind()) {
            case JOB -> jobs.find(name.number()).map(BatchJob::ticket);
            case SWEEP -> sweeps.find(name.number()).map(Sweep::ticket);
            case PLAIN -> Optional.empty();
        };
    }
}
