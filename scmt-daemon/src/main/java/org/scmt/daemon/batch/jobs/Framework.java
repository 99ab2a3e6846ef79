package org.scmt.daemon.batch.jobs;

import java.time.Instant;

/**
 * A registered program that is offered cores, and answers with tasks.
 *
 * @param id marks its jobs. Users see only its name.
 */
public record Framework(int id, String user, String name, Terms terms) {
    /** Its tasks run in that queue and directory. Weight and priority rank it among its user's frameworks there. */
    public record Terms(String queue, String directory, int weight, int priority) {}

    public String fullName() {
        return user + "/" + name;
    }

    /** Whose turn its offers come out of. */
    public SubmissionInfo info() {
        return new SubmissionInfo(user, terms.queue(), name, "", Instant.EPOCH);
    }

    public boolean owns(BatchJob job) {
        return job.work().framework() == id;
    }
}
