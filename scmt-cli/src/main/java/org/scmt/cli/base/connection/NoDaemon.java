package org.scmt.cli.base.connection;

/** The daemon cannot be reached, or went away in the middle of an answer. */
public final class NoDaemon extends RuntimeException {
    NoDaemon(String message, Throwable cause) {
        super(message, cause);
    }
}
