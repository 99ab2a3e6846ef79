package org.scmt.daemon.operations.upkeep;

import java.io.EOFException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.scmt.api.base.Mac;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.base.common.Digest;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.master.reconciler.OnDemandSteps;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.daemon.nodes.backlog.UpkeepQueue;
import org.scmt.daemon.nodes.backlog.UpkeepRequest;
import org.scmt.daemon.nodes.devices.Devices;
import org.scmt.daemon.nodes.links.Link;
import org.scmt.daemon.nodes.links.Links;
import org.scmt.daemon.remote.shell.Result;
import org.scmt.invoked.Refusal;

/** Reboots, upgrades or switches off one node. Each operation can be restarted, and returns its result or throws. */
public record RestartOperations(
        OnDemandSteps steps,
        NodeReadiness readiness,
        Draining draining,
        UpkeepQueue upkeepQueue,
        Links links,
        Devices devices,
        EventLog events) {
    private static final Duration ANSWER_LIMIT = Duration.ofSeconds(10);

    String reboot(UpkeepRequest command, RolloutTurn turn) {
        Set<String> failedBefore = readiness.failures(turn.mac());
        String before = bootToEnd(command, turn);
        draining.drain(command, turn, List.of(turn.mac()));
        if (awaitBoot(turn, "waiting for it to answer", any -> true).equals(before)) {
            readiness.awaitRest(turn);
            steps.run(turn.host(), Trigger.DEVICE_REBOOT, turn.doing());
            awaitBoot(turn, "rebooting", boot -> !boot.equals(before));
        }
        readiness.requireHealth(turn, failedBefore);
        events.add(EventLog.Kind.REBOOTED, turn.host().name(), "It is back from its reboot.");
        return "rebooted";
    }

    String upgrade(UpkeepRequest command, RolloutTurn turn) {
        Set<String> failedBefore = readiness.failures(turn.mac());
        readiness.awaitLink(turn);
        draining.drain(command, turn, List.of(turn.mac()));
        readiness.awaitRest(turn);
        String said = steps.run(turn.host(), Trigger.DEVICE_UPGRADE, turn.doing());
        readiness.requireHealth(turn, failedBefore);
        events.add(EventLog.Kind.UPGRADED, turn.host().name(), said);
        return said;
    }

    String upgradeAndReboot(UpkeepRequest command, RolloutTurn turn) {
        boolean upgraded = !upkeepQueue.get(command, turn.mac()).boot().isEmpty();
        return (upgraded ? "" : upgrade(command, turn) + " ") + "It has " + reboot(command, turn) + ".";
    }

    String powerOff(UpkeepRequest command, RolloutTurn turn) {
        if (readiness.health(turn).isSilent()) {
            // An idle node's plugins expect it to be switched on again.
            if (readiness.health(turn) == Health.ASLEEP) {
                throw Refusal.failed("It is asleep. To keep it off: scmt power off "
                        + turn.host().name());
            }
            devices.explainSilence(turn.mac(), Health.OFF);
            return "off";
        }
        String before = bootToEnd(command, turn);
        draining.drain(command, turn, List.of(turn.mac()));
        // The whole cluster may have lost power since. A node that someone switched on again stays on.
        Optional<String> boot = bootOf(turn.mac());
        if (boot.filter(now -> !now.equals(before)).isPresent()) {
            return "has been off, and is on again";
        }
        if (boot.isPresent()) {
            steps.run(turn.host(), Trigger.DEVICE_POWEROFF, turn.doing());
        }
        turn.await(
                "shutting down",
                "It did not shut down",
                () -> readiness.device(turn.mac()).health().isSilent());
        devices.explainSilence(turn.mac(), Health.OFF);
        return "off";
    }

    private String bootToEnd(UpkeepRequest command, RolloutTurn turn) {
        if (upkeepQueue.get(command, turn.mac()).boot().isEmpty()) {
            readiness.health(turn);
            String boot = bootOf(turn.mac()).orElseThrow(() -> Refusal.failed("It is unreachable. See: scmt nodes"));
            upkeepQueue.change(command, List.of(turn.mac()), operation -> operation.withBoot(boot));
        }
        return upkeepQueue.get(command, turn.mac()).boot();
    }

    private String awaitBoot(RolloutTurn turn, String meanwhile, Predicate<String> wanted) {
        List<String> seen = new ArrayList<>();
        turn.await(
                meanwhile,
                "It did not come back",
                () -> bootOf(turn.mac()).filter(wanted).map(seen::add).isPresent());
        return seen.get(0);
    }

    private Optional<String> bootOf(Mac mac) {
        try {
            Link link = links.find(mac).orElseThrow(EOFException::new);
            return Optional.of(link.session().run(List.of("cat", "/proc/sys/kernel/random/boot_id"), "", ANSWER_LIMIT))
                    .filter(Result::passed)
                    .map(result -> Digest.of(List.of(result.output())));
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
