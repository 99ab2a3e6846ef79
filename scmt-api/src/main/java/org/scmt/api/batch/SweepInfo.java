package org.scmt.api.batch;

import org.jspecify.annotations.Nullable;

/**
 * A sweep, as its driver last reported it.
 *
 * @param state running, done, failed, cancelled, or interrupted if its driver has stopped reporting
 * @param address the master's on the cluster's network, where the driver listens
 * @param secondsLeft an estimate from the rate so far, or null while there is none
 * @param reason why it failed, or why nothing of it runs just now
 */
public record SweepInfo(
        int id,
        String user,
        String queue,
        String plan,
        String folder,
        String description,
        String address,
        String state,
        int jobs,
        int done,
        int failed,
        int running,
        String started,
        @Nullable Integer secondsLeft,
        @Nullable String reason) {}
