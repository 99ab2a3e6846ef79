package org.scmt.daemon.master.reconciler;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.StepGroup;
import org.scmt.daemon.master.steps.Step;
import org.scmt.daemon.remote.shell.Result;
import org.scmt.daemon.remote.shell.Shells;
import org.scmt.invoked.Refusal;

/** Runs single steps with variables of their own, outside the plan and the log. */
public final class SingleSteps {
    /** With this variable set to true, the host does not sync its disk after the step. */
    static final String READING = "SCMT_READING";

    private final ShellLookup shellLookup;
    private final Reconciler reconciler;
    private final Map<String, Object> locks = new ConcurrentHashMap<>();

    public SingleSteps(ShellLookup shellLookup, Reconciler reconciler) {
        this.shellLookup = shellLookup;
        this.reconciler = reconciler;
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
