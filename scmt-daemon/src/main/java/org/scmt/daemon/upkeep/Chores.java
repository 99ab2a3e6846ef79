package org.scmt.daemon.upkeep;

import java.io.EOFException;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.scmt.api.Health;
import org.scmt.api.Mac;
import org.scmt.api.NodeInfo;
import org.scmt.api.Phase;
import org.scmt.daemon.common.Deadline;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.events.EventLog;
import org.scmt.daemon.links.Link;
import org.scmt.daemon.links.Links;
import org.scmt.daemon.master.Errands;
import org.scmt.daemon.master.Overview;
import org.scmt.daemon.master.Reconciler;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.plugins.Owner;
import org.scmt.daemon.reports.NodeReport;
import org.scmt.daemon.reports.Selection;
import org.scmt.daemon.shell.Result;
import org.scmt.daemon.steps.Trigger;
import org.scmt.invoked.Refusal;

/** What upkeep does to one node. Each returns a word on how it went, or refuses with the reason. */
public record Chores(Errands errands, Reconciler reconciler, Links links, EventLog events) {
    private static final Duration GLANCE = Duration.ofMillis(250);
    private static final Duration ANSWER_LIMIT = Duration.ofSeconds(10);

    /**
     * One node's turn.
     *
     * @param patience for each wait
     */
    public record Turn(Host host, Duration patience, Consumer<String> doing) {
        Mac mac() {
            return Mac.parse(host.mac());
        }
    }

    public String reboot(Turn turn) {
        Set<String> failedBefore = failures(turn.mac());
        awaitRest(turn);
        String before = bootOf(turn.mac()).orElseThrow(() -> Refusal.failed("It is out of reach. See: scmt nodes"));
        errands.run(turn.host(), Trigger.DEVICE_REBOOT, turn.doing());
        await(
                turn,
                "rebooting",
                "It did not come back",
                () -> bootOf(turn.mac()).filter(boot -> !boot.equals(before)).isPresent());
        requireHealth(turn, failedBefore);
        events.add(EventLog.Kind.REBOOTED, turn.host().name(), "It is back from its reboot.");
        return "rebooted";
    }

    public String upgrade(Turn turn) {
        Set<String> failedBefore = failures(turn.mac());
        awaitRest(turn);
        String said = errands.run(turn.host(), Trigger.DEVICE_UPGRADE, turn.doing());
        requireHealth(turn, failedBefore);
        events.add(EventLog.Kind.UPGRADED, turn.host().name(), said);
        return said;
    }

    public String powerOff(Turn turn) {
        if (!isDown(turn.mac())) {
            errands.run(turn.host(), Trigger.DEVICE_POWEROFF, turn.doing());
            await(turn, "shutting down", "It did not go silent", () -> isDown(turn.mac()));
        }
        return "off";
    }

    private boolean isDown(Mac mac) {
        return report(mac).health() == Health.DOWN;
    }

    private void requireHealth(Turn turn, Set<String> failedBefore) {
        await(
                turn,
                "waiting to be healthy",
                "It was not healthy",
                () -> report(turn.mac()).health() == Health.UP && isAtRest(turn.host()));
        if (!failedBefore.containsAll(failures(turn.mac()))) {
            throw Refusal.failed("It is not healthy: " + report(turn.mac()).error());
        }
    }

    private Set<String> failures(Mac mac) {
        NodeInfo node = report(mac);
        Map<String, Phase> phases = new HashMap<>(node.plugins());
        phases.put(Owner.CORE, node.phase());
        phases.values().removeIf(phase -> phase != Phase.FAILED);
        return phases.keySet();
    }

    /** A reboot in the middle of apt would leave work for the next one. */
    private void awaitRest(Turn turn) {
        await(turn, "waiting for its steps", "Its steps did not end", () -> isAtRest(turn.host()));
    }

    private boolean isAtRest(Host host) {
        return reconciler.overview().tasks().stream()
                .noneMatch(task -> task.job().host().target().equals(host.target()) && task.isBusy());
    }

    private NodeInfo report(Mac mac) {
        Overview overview = reconciler.overview();
        return new NodeReport(overview)
                .of(Selection.parse(mac.toString(), overview).oneBoard());
    }

    private Optional<String> bootOf(Mac mac) {
        try {
            Link link = links.find(mac).orElseThrow(EOFException::new);
            return Optional.of(link.session().run(List.of("cat", "/proc/sys/kernel/random/boot_id"), "", ANSWER_LIMIT))
                    .filter(Result::passed)
                    .map(Result::output);
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static void await(Turn turn, String doing, String complaint, BooleanSupplier holds) {
        Deadline deadline = Deadline.after(turn.patience());
        while (!holds.getAsBoolean()) {
            if (deadline.hasPassed()) {
                throw Refusal.failed(complaint + " within " + turn.patience().toSeconds() + " s. See: scmt nodes");
            }
            turn.doing().accept(doing);
            Timers.sleep(GLANCE);
        }
    }
}
