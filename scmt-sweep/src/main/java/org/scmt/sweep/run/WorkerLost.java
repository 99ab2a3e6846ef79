package org.scmt.sweep.run;

import java.io.IOException;

/** The connection is of no more use. It is unchecked, so that no handler for a file's troubles catches it. */
final class WorkerLost extends RuntimeException {
    WorkerLost(String reason) {
        super(reason);
    }

    WorkerLost(IOException cause) {
        super(cause.getMessage(), cause);
    }
}
