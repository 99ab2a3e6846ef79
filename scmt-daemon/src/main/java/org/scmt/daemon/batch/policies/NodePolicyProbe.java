package org.scmt.daemon.batch.policies;

import java.io.IOException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.EnumUtils;
import org.scmt.api.base.Text;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.conditions.Metric;
import org.scmt.daemon.remote.shell.CommandShells;
import org.scmt.daemon.remote.shell.Result;
import org.scmt.daemon.remote.shell.Scripts;

/** Measures one node for its policy. The usage of SCMT's jobs is subtracted, or they would stop themselves. */
final class NodePolicyProbe {
    private static final Duration LIMIT = Duration.ofSeconds(10);
    private static final Pattern LINE = Pattern.compile("(?m)^([a-z]+) ([0-9]{1,18}(?:\\.[0-9]+)?)(?: ([0-9]{1,9}))?$");
    private static final Pattern TIME = Pattern.compile("(?m)^time ([0-9T:-]{19})$");
    private static final double MEGABYTE = 1 << 20;
    /** The kernel's load average decays over one minute. */
    private static final double FADING_NANOS = 60e9;

    private final Policy policy;
    private final Map<Policy.Check, Deadline> due = new HashMap<>();
    private final Set<Policy.Check> objecting = new HashSet<>();
    private final AtomicBoolean looking = new AtomicBoolean();
    private double ownLoad;
    private int lastOwnCores;
    private long lastLook = System.nanoTime();
    private volatile PolicyVerdict verdict = PolicyVerdict.UNKNOWN;

    NodePolicyProbe(Policy policy) {
        this.policy = policy;
    }

    Policy policy() {
        return policy;
    }

    PolicyVerdict verdict() {
        return verdict;
    }

    /** Does nothing while an earlier probe is running. ownCores is what SCMT's jobs hold on the node. */
    void look(CommandShells shells, String script, HostMetrics host, int ownCores) {
        if (looking.getAndSet(true)) {
            return;
        }
        try {
            List<String> command = Scripts.bash(script, Integer.toString(policy.niceness()), policy.directory());
            String said = shells.run(command, LIMIT).output();
            PolicyVerdict broken = PolicyVerdict.OPEN;
            for (Policy.Check check : policy.checks()) {
                if (!consult(shells, check)) {
                    broken = PolicyVerdict.against(false, check.program() + " does not run");
                }
            }
            PolicyVerdict judged = judge(said, host, ownCores);
            verdict = judged.equals(PolicyVerdict.OPEN) ? broken : judged;
        } catch (IOException | DateTimeException e) {
            // Keep a BUSY verdict, because a busy board is the most likely to time out.
            if (verdict.state() != PolicyVerdict.State.BUSY) {
                verdict = PolicyVerdict.against(
                        false, "it could not be measured: " + Text.line(String.valueOf(e.getMessage()), 100));
            }
        } finally {
            looking.set(false);
        }
    }

    /** Returns false if there is no such program. */
    private boolean consult(CommandShells shells, Policy.Check check) throws IOException {
        if (due.getOrDefault(check, Deadline.now()).hasPassed()) {
            Result result = shells.run(List.of("exec", check.program()), LIMIT);
            if (result.exit() == 126 || result.exit() == 127) {
                return false;
            }
            due.put(check, Deadline.after(check.interval()));
            objecting.remove(check);
            if (result.exit() == 1) {
                objecting.add(check);
            }
        }
        return true;
    }

    /** The text is the output of bootstrap/policy-probe.sh. */
    PolicyVerdict judge(String said, HostMetrics host, int ownCores) {
        // The CPU usage is a few seconds old, and may include a job that has just ended.
        int recentCores = Math.max(ownCores, lastOwnCores);
        long now = System.nanoTime();
        ownLoad = recentCores + (ownLoad - recentCores) * Math.exp((lastLook - now) / FADING_NANOS);
        lastLook = now;
        lastOwnCores = ownCores;

        Map<Policy.Measure, Double> values = new EnumMap<>(Policy.Measure.class);
        for (Matcher line = LINE.matcher(said); line.find(); ) {
            Policy.Measure measure = EnumUtils.getEnumIgnoreCase(Policy.Measure.class, line.group(1));
            if (measure != null) {
                double unit = line.group(3) == null ? 1 : Long.parseLong(line.group(3)) / MEGABYTE;
                values.merge(measure, Double.parseDouble(line.group(2)) * unit, Math::min);
            }
        }
        values.computeIfPresent(Policy.Measure.LOAD, (measure, load) -> load - ownLoad);
        values.computeIfPresent(Policy.Measure.QUEUE, (measure, queue) -> queue - recentCores);
        double ownCpu = 100.0 * recentCores / Math.max(1, host.facts().cores());
        host.metric(Metric.CPU.key()).ifPresent(cpu -> values.put(Policy.Measure.CPU, cpu - ownCpu));
        Matcher time = TIME.matcher(said);
        return time.find()
                ? policy.judge(LocalDateTime.parse(time.group(1)), values, objecting)
                : PolicyVerdict.UNKNOWN;
    }
}
