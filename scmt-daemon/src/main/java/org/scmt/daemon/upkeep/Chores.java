package org.scmt.daemon.upkeep;

import java.io.EOFException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.scmt.api.Health;
import org.scmt.api.Mac;
import org.scmt.daemon.backlog.Backlog;
import org.scmt.daemon.backlog.Command;
import org.scmt.daemon.common.Digest;
import org.scmt.daemon.events.EventLog;
import org.scmt.daemon.links.Link;
import org.scmt.daemon.links.Links;
import org.scmt.daemon.master.Errands;
import org.scmt.daemon.shell.Result;
import org.scmt.daemon.steps.Trigger;
import org.scmt.invoked.Refusal;

/** Reboots, upgrades and switches off one node. Each can be begun again, and says how it went or refuses. */
public record Chores(
        Errands errands, NodeWatch watch, Draining draining, Backlog backlog, Links links, EventLog events) {
    private static final Duration ANSWER_LIMIT = Duration.ofSeconds(10);

    String reboot(Command command, Turn turn) {
        Set<String> failedBefore = watch.failures(turn.mac());
        String before = bootToEnd(command, turn);
        draining.drain(command, turn, List.of(turn.mac()));
        if (awaitBoot(turn, "waiting for it to answer", any -> true).equals(before)) {
            watch.awaitRest(turn);
            errands.run(turn.host(), Trigger.DEVICE_REBOOT, turn.doing());
            awaitBoot(turn, "rebooting", boot -> !boot.equals(before));
        }
        watch.requireHealth(turn, failedBefore);
        events.add(EventLog.Kind.REBOOTED, turn.host().name(), "It is back from its reboot.");
        return "rebooted";
    }

    String upgrade(Command command, Turn turn) {
        Set<String> failedBefore = watch.failures(turn.mac());
        watch.awaitLink(turn);
        draining.drain(command, turn, List.of(turn.mac()));
        watch.awaitRest(turn);
        String said = errands.run(turn.host(), Trigger.DEVICE_UPGRADE, turn.doing());
        watch.requireHealth(turn, failedBefore);
        events.add(EventLog.Kind.UPGRADED, turn.host().name(), said);
        return said;
    }

    String upgradeAndReboot(Command command, Turn turn) {
        boolean upgraded = !backlog.get(command, turn.mac()).boot().isEmpty();
        return (upgraded ? "" : upgrade(command, turn) + " ") + "It has " + reboot(command, turn) + ".";
    }

    String powerOff(Command command, Turn turn) {
        if (watch.health(turn) == Health.DOWN) {
            return "off";
        }
        String before = bootToEnd(command, turn);
        draining.drain(command, turn, List.of(turn.mac()));
        // The whole cluster may have lost its power since. Whoever switched it on again wants it on.
        Optional<String> boot = bootOf(turn.mac());
        if (boot.filter(now -> !now.equals(before)).isPresent()) {
            return "has been off, and is on again";
        }
        if (boot.isPresent()) {
            errands.run(turn.host(), Trigger.DEVICE_POWEROFF, turn.doing());
        }
        turn.await(
                "shutting down",
                "It did not go silent",
                () -> watch.device(turn.mac()).health() == Health.DOWN);
        return "off";
    }

    private String bootToEnd(Command command, Turn turn) {
        if (backlog.get(command, turn.mac()).boot().isEmpty()) {
            watch.health(turn);
            String boot = bootOf(turn.mac()).orElseThrow(() -> Refusal.failed("It is out of reach. See: scmt nodes"));
            backlog.change(command, List.of(turn.mac()), chore -> chore.withBoot(boot));
        }
        return backlog.get(command, turn.mac()).boot();
    }

    private String awaitBoot(Turn turn, String meanwhile, Predicate<String> wanted) {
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
