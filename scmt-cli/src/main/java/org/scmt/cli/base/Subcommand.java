package org.scmt.cli.base;

import java.io.IOException;

/** A command of scmt. Picocli has filled in its options by the time it runs. */
public interface Subcommand {
    /** Returns the exit status. */
    int run(Context context) throws IOException;
}
