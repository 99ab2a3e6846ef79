package org.scmt.daemon.remote.shell;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.apache.commons.io.output.ProxyOutputStream;

/** Starts a program as root on some host. */
public interface Launcher {
    /** A running program. Closing it ends a blocked read. */
    record Pipes(OutputStream input, InputStream output, Closeable end) {}

    Pipes start(List<String> command) throws IOException;

    /** Runs the check before every write to a program. If the write is not allowed, the check does not return. */
    default Launcher guardedBy(Runnable check) {
        return command -> {
            Pipes pipes = start(command);
            return new Pipes(
                    new ProxyOutputStream(pipes.input()) {
                        @Override
                        protected void beforeWrite(int count) {
                            check.run();
                        }
                    },
                    pipes.output(),
                    pipes.end());
        };
    }

    static Launcher local() {
        return command -> {
            ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
            builder.environment().clear();
            Process process = builder.start();
            return new Pipes(process.getOutputStream(), process.getInputStream(), process::destroy);
        };
    }
}
