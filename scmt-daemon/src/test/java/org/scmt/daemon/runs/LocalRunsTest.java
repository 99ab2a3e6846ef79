package org.scmt.daemon.runs;

import org.scmt.daemon.shell.Duplex;
import org.scmt.daemon.shell.LocalDuplex;

class LocalRunsTest extends RunsContract {
    @Override
    protected Duplex.Starter starter() {
        return LocalDuplex.starter();
    }
}
