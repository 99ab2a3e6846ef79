package org.scmt.sweep.run;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;

/** Tracks which jobs are assigned and which are left. It assigns none until it is opened. */
final class JobPool {
    /** How often a job runs again after it has lost its worker. */
    static final int RERUNS = 2;

    record Counts(int waiting, int running, int done, int failed) {}

    private final BitSet waiting = new BitSet();
    private final Map<Integer, Integer> losses = new HashMap<>();
    private final int jobs;
    private int lowest = 1;
    private int running;
    private int done;
    private int failed;

    private boolean open;
    private boolean abandoned;

    JobPool(int jobs, BitSet passed) {
        this.jobs = jobs;
        waiting.set(1, jobs + 1);
        waiting.andNot(passed);
        done = passed.cardinality();
    }

    synchronized void open() {
        open = true;
    }

    synchronized void abandon() {
        abandoned = true;
        notifyAll();
    }

    synchronized boolean isAbandoned() {
        return abandoned;
    }

    synchronized OptionalInt take() {
        if (counts().waiting() == 0) {
            return OptionalInt.empty();
        }
        lowest = waiting.nextSetBit(lowest);
        waiting.clear(lowest);
        running++;
        return OptionalInt.of(lowest);
    }

    synchronized void giveBack(int job) {
        waiting.set(job);
        lowest = Math.min(lowest, job);
        running--;
    }

    /** Counts the loss of its worker against the job, unless the sweep's end was the cause. */
    synchronized boolean mayRunAgain(int job) {
        return abandoned || losses.merge(job, 1, Integer::sum) <= RERUNS;
    }

    synchronized void finish(int job, boolean passed) {
        losses.remove(job);
        running--;
        done += passed ? 1 : 0;
        failed += passed ? 0 : 1;
        if (done + failed == jobs) {
            notifyAll();
        }
    }

    /** Returns true if every job has ended, and false if the sweep was stopped first. */
    synchronized boolean awaitEnd() throws InterruptedException {
        while (!abandoned && done + failed < jobs) {
            wait();
        }
        return !abandoned;
    }

    synchronized Counts counts() {
        return abandoned
                ? new Counts(0, 0, done, failed)
                : new Counts(open ? jobs - running - done - failed : 0, running, done, failed);
    }
}
