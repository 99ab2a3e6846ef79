package org.scmt.daemon.operations.upkeep;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.scmt.api.base.Mac;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.master.reconciler.OnDemandSteps;
import org.scmt.daemon.monitoring.history.Histories;
import org.scmt.daemon.nodes.backlog.UpkeepRequest;
import org.scmt.daemon.nodes.links.Connector;
import org.scmt.invoked.Refusal;

/** Uninstalls what the cluster put on a board, and then removes the board from the cluster. */
public record Removal(
        OnDemandSteps steps,
        NodeReadiness readiness,
        Draining draining,
        NodeRecords records,
        Histories histories,
        Connector connector) {
    String remove(UpkeepRequest command, RolloutTurn turn) {
        draining.drain(command, turn, List.of(turn.mac()));
        Optional<String> failure = clean(command, turn.about(readiness.host(turn.mac())));
        // First, so that after a crash the next board with this id does not inherit the history.
        histories.forget(turn.host().id());
        records.remove(turn.mac(), failure.isEmpty());
        connector.forget(turn.mac());
        return sentenceOn(turn.host().name(), turn.mac(), failure);
    }

    /** For a board that never became a node, and so has nothing to uninstall. */
    public String removeUnenrolled(Mac mac) {
        records.remove(mac, true);
        connector.forget(mac);
        return sentenceOn(mac.toString(), mac, Optional.empty());
    }

    /** Returns why the board may not be fully cleaned. */
    private Optional<String> clean(UpkeepRequest command, RolloutTurn turn) {
        List<String> failures = new ArrayList<>();
        try {
            if (readiness.health(turn) != Health.UP) {
                return Optional.of("it is unreachable");
            }
            readiness.awaitRest(turn);
            steps.uninstall(turn.host(), true, turn.doing(), failure -> {
                failures.add(failure);
                // The plugin may have failed to save what only this node has.
                if (!command.now()) {
                    throw Refusal.failed("It stays a node, as " + failure + "\nFix that, or add --now.");
                }
            });
        } catch (Refusal refusal) {
            if (failures.isEmpty() || command.now()) {
                return Optional.of(refusal.getMessage());
            }
            steps.setUpAgain(turn.host());
            throw refusal;
        }
        try {
            steps.uninstall(turn.host(), false, turn.doing(), failures::add);
        } catch (Refusal refusal) {
            failures.add(refusal.getMessage());
        }
        return failures.stream().findFirst();
    }

    private static String sentenceOn(String name, Mac mac, Optional<String> failure) {
        return "Removed " + name + "."
                + failure.map(why -> " It was not cleaned (" + why + "), so the other nodes get new keys.")
                        .orElse("")
                + " To take it back: scmt approve " + mac;
    }
}
