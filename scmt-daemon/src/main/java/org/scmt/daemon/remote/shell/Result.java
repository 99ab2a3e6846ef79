package org.scmt.daemon.remote.shell;

import org.scmt.api.base.Text;

/** A program's exit status, and the printable end of its output. */
public record Result(int exit, String output) {
    public static final Result QUIET_SUCCESS = new Result(0, "");

    public boolean passed() {
        return exit == 0;
    }

    public String lastLine() {
        return Text.line(output.strip().substring(output.strip().lastIndexOf('\n') + 1), 200);
    }
}
