package org.scmt.sweep.run;

import java.io.IOException;

/** The connection to a worker is lost. It is unchecked, so that handlers for file errors do not catch it. */
final class WorkerLost extends RuntimeException {
    WorkerLost(String reason) {
        super(reason);
    }

    WorkerLost(IOException cause) {
        super(cause.getMessage(), cause);
    }
}
