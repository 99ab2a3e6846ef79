package org.scmt.api.batch;

/**
 * One user's usage of the cluster in one queue.
 *
 * @param jobs those that ran, with each job of a sweep
 * @param waitSeconds from submission to the first start, summed over the jobs and sweeps
 * @param meanWaitSeconds the same for one of them
 */
public record UsageInfo(
        String user, String queue, double coreHours, int jobs, long waitSeconds, long meanWaitSeconds) {}
