package org.scmt.daemon.master.reconciler;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.scmt.daemon.base.config.DeviceOptions;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.StepGroup;
import org.scmt.daemon.master.planner.Variables;
import org.scmt.daemon.master.plugins.Secrets;
import org.scmt.daemon.master.steps.Step;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.daemon.remote.shell.CommandShells;
import org.scmt.daemon.remote.shell.Result;
import org.scmt.invoked.Refusal;

/** Runs steps whose output is data, such as those that read a switch. They are not logged. */
public record ReportSteps(SingleSteps lanes, CommandShellLookup commandShells, Reconciler reconciler) {
    public static final DeviceOptions NO_OPTIONS = new DeviceOptions(Map.of());
    private static final Duration TIME_LIMIT = Duration.ofMinutes(1);

    public record Reader(StepGroup group, Step step) {}

    /** The steps of the core and of the installed plugins. */
    public List<Reader> readers(Host host, Trigger trigger) {
        ClusterState state = reconciler.state();
        return state.catalog().owners().stream()
                .filter(state::wants)
                .map(owner -> new StepGroup(host, owner, trigger))
                .flatMap(group -> group.steps().stream().map(step -> new Reader(group, step)))
                .toList();
    }

    /** Returns what the step printed, or refuses. Only one thread may use a lane. */
    public String read(String lane, Reader reader, DeviceOptions options) {
        Map<String, String> variables = new HashMap<>(Map.of(SingleSteps.READING, "true"));
        options.values().forEach((key, value) -> variables.put(Variables.ofSetting(key), value));
        Result result = lanes.run("_" + lane, reader.group(), reader.step().withUsualLimit(TIME_LIMIT), variables);
        lanes.close("_" + lane, reader.group().host());
        if (!result.passed()) {
            throw Refusal.failed(
                    new Result(result.exit(), new Secrets(options.secrets()).hideIn(result.output())).lastLine());
        }
        // A step's result has only the end of its output.
        Host host = reader.group().host();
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
