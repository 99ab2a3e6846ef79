package org.scmt.daemon.operations.exec;

import org.scmt.api.operations.RunItem;
import org.scmt.daemon.remote.shell.Duplex;

/** Takes what happens in a run. Its methods are called from many threads, and block while the reader is slow. */
public interface RunNews {
    void accept(RunItem item);

    void output(String node, Duplex.Piece piece);
}
