package org.scmt.api.batch;

import org.jspecify.annotations.Nullable;

/**
 * A queued, running or ended job.
 *
 * @param state queued, running, cancelling, done, failed or cancelled; or unknown, while its node is unreachable
 * @param exit null unless its command ended; 128 and the number of the signal, if one ended it
 * @param command null for all but its user and admins, since it may hold a secret
 * @param reruns how often it lost its node and was queued again
 * @param reason why it waits, runs again or failed
 * @param timeLimitSeconds 0 for none
 */
public record JobInfo(
        int id,
        String queue,
        String user,
        String state,
        @Nullable Integer exit,
        int tasks,
        String description,
        @Nullable String command,
        String directory,
        String output,
        @Nullable String nodes,
        @Nullable Long slurmId,
        int reruns,
        String submitted,
        @Nullable String started,
        @Nullable String ended,
        @Nullable String reason,
        int cores,
        long timeLimitSeconds) {
    public static final String UNKNOWN = "unknown";
}
