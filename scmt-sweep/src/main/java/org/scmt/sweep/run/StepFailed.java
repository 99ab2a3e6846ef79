package org.scmt.sweep.run;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** A statement failed. The message may be empty, because a command reports errors in its own output. */
final class StepFailed extends Exception {
    private final int status;

    StepFailed(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }

    StepFailed(String message) {
        this(1, message);
    }

    /** Java's own message for these two is the bare path. */
    static StepFailed onRoot(IOException e) {
        String hint = e instanceof AccessDeniedException
                ? "no permission for "
                : e instanceof NoSuchFileException ? "there is no " : "";
        return new StepFailed("on root: " + hint + e.getMessage());
    }

    int status() {
        return status;
    }
}
