package org.scmt.daemon.remote.shell;

class LocalShellTest extends ShellContract {
    @Override
    protected Launcher launcher() {
        return Launcher.local();
    }
}
