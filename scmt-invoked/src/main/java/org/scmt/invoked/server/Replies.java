package org.scmt.invoked.server;

/** Sends reply items to a client. */
public interface Replies<I> {
    /** Blocks while the client is slow to read. */
    void send(I item);

    /** False once the client has gone, which is how an endless answer ends. */
    boolean isOpen();
}
