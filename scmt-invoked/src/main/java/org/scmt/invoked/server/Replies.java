package org.scmt.invoked.server;

import org.scmt.invoked.Refusal;

/** Sends reply items to a client. */
public interface Replies<I> {
    /** Blocks while the client is slow to read. */
    void send(I item);

    /** Sends the bytes as they are, after the item. Only a client that speaks Invoked can take them. */
    default void send(I item, byte[] attachment) {
        throw Refusal.badInput("Raw output needs the Invoked protocol. Leave out 'raw'.");
    }

    /** False once the client has gone, which is how an endless answer ends. */
    boolean isOpen();
}
