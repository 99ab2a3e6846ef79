package org.scmt.sweep.run;

final class Threads {
    private Threads() {}

    /** A daemon thread, which does not keep the driver alive. */
    static Thread background(Runnable work) {
        Thread thread = new Thread(work);
        thread.setDaemon(true);
        return thread;
    }
}
