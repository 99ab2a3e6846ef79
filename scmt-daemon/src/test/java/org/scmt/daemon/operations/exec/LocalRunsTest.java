package org.scmt.daemon.operations.exec;

import org.scmt.daemon.remote.shell.Duplex;
import org.scmt.daemon.remote.shell.LocalDuplex;

class LocalRunsTest extends RunsContract {
    @Override
    protected Duplex.Starter starter() {
        return LocalDuplex.starter();
    }
}
