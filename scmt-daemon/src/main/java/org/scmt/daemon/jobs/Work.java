package org.scmt.daemon.jobs;

import java.nio.file.Path;
import org.scmt.daemon.database.Database;

/** The stores of all that is handed in. */
public record Work(Queues queues, Jobs jobs, Sweeps sweeps, Outputs outputs) {
    public static Work open(Database database, Path outputFolder, Postman postman, Runnable changed) {
        Outputs outputs = new Outputs(outputFolder);
        return new Work(
                new Queues(database),
                new Jobs(database, outputs, postman, changed),
                new Sweeps(database, postman, changed),
                outputs);
    }
}
