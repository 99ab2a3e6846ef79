package org.scmt.daemon.master.reconciler;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.daemon.base.config.DeviceOptions;
import org.scmt.daemon.master.ledger.Announcement;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.StepGroup;
import org.scmt.daemon.master.planner.Variables;
import org.scmt.daemon.master.plugins.Secrets;
import org.scmt.daemon.master.steps.Step;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.daemon.remote.shell.Result;
import org.scmt.daemon.remote.shell.Shells;
import org.scmt.invoked.Refusal;

/** Runs single steps with variables of their own, outside the plan and the log. */
public final class SingleSteps {
    /** With this variable set to true, the host does not sync its disk after the step. */
    private static final String READING = "SCMT_READING";

    private final ShellLookup shellLookup;
    private final Reconciler reconciler;
    private final Map<String, Object> locks = new ConcurrentHashMap<>();

    /** A step of the core or of an installed plugin. */
    public record Found(StepGroup group, Step step) {
        /** Its file name without the ending, by which the admin knows a driver or a source. */
        public String name() {
            return Spelling.key(FilenameUtils.getBaseName(step.name()));
        }
    }

    public SingleSteps(ShellLookup shellLookup, Reconciler reconciler) {
        this.shellLookup = shellLookup;
        this.reconciler = reconciler;
    }

    public List<Found> find(Host host, Trigger trigger, @Nullable Announcement subject) {
        ClusterState state = reconciler.state();
        return state.catalog().owners().stream()
                .filter(state::wants)
                .map(owner -> new StepGroup(host, owner, trigger, subject))
                .flatMap(group -> group.steps().stream().map(step -> new Found(group, step)))
                .toList();
    }

    /** Runs a step that talks to a device, with its options as settings. A failure's output has no secret in it. */
    Result runWith(DeviceOptions options, String lane, Found found, Duration limit, Map<String, String> more) {
        Map<String, String> variables = new HashMap<>(more);
        variables.put(READING, "true");
        options.values().forEach((key, value) -> variables.put(Variables.ofSetting(key), value));
        Result result = run(lane, found.group(), found.step().withUsualLimit(limit), variables);
        return result.passed()
                ? result
                : new Result(result.exit(), new Secrets(options.secrets()).hideIn(result.output()));
    }

    /** Waits for the lane's earlier step. A lane's name starts with an underscore, which no plugin's does. */
    public Result run(String lane, StepGroup group, Step step, Map<String, String> variables) {
        synchronized (locks.computeIfAbsent(lane, first -> new Object())) {
            ClusterStatus status = reconciler.status();
            Shells shells = shellsOf(group.host());
            try {
                return new StepRunner(status.state(), status.hostLists(), group, shells, lane).run(step, 1, variables);
            } catch (IOException e) {
                throw Refusal.failed(group.label(step) + " could not run: " + e.getMessage());
            }
        }
    }

    /** The file on the host that holds what the lane's latest step has printed. */
    Path outputOf(String lane, Host host) {
        return shellsOf(host).workDirectory(lane).resolve("output");
    }

    void close(String lane, Host host) {
        shellLookup.to(host).ifPresent(access -> access.shells().closeLane(lane));
    }

    private Shells shellsOf(Host host) {
        return shellLookup
                .to(host)
                .orElseThrow(() -> Refusal.failed(host.name() + " is unreachable. See: scmt nodes"))
                .shells();
    }
}
