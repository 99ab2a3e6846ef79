package org.scmt.daemon.master.reconciler;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.scmt.daemon.base.config.DeviceOptions;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.remote.shell.CommandShells;
import org.scmt.daemon.remote.shell.Result;
import org.scmt.invoked.Refusal;

/** Runs steps whose output is data, such as those that read a switch. They are not logged. */
public record ReportSteps(SingleSteps lanes, CommandShellLookup commandShells, Reconciler reconciler) {
    public static final DeviceOptions NO_OPTIONS = new DeviceOptions(Map.of());
    private static final Duration TIME_LIMIT = Duration.ofMinutes(1);

    /** Returns what the step printed, or refuses. Only one thread may use a lane. */
    public String read(String lane, SingleSteps.Found reader, DeviceOptions options) {
        Host host = reader.group().host();
        Result result = lanes.runWith(options, "_" + lane, reader, TIME_LIMIT, Map.of());
        lanes.close("_" + lane, host);
        if (!result.passed()) {
            throw Refusal.failed(result.lastLine());
        }
        // A step's result has only the end of its output.
        try {
            String output = commandShells
                    .on(host)
                    .orElseThrow(() -> new IOException("it is unreachable"))
                    .run(List.of("cat", lanes.outputOf("_" + lane, host).toString()), TIME_LIMIT)
                    .output();
            if (output.length() >= CommandShells.MAX_OUTPUT) {
                throw Refusal.failed("It printed more than 1 MiB.");
            }
            return output;
        } catch (IOException e) {
            throw Refusal.failed("Its output on " + host.name() + " could not be read: " + e.getMessage() + ".");
        }
    }
}
