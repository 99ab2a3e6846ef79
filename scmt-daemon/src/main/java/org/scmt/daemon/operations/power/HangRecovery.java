package org.scmt.daemon.operations.power;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.scmt.api.base.Mac;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.nodes.backlog.UpkeepRequest;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.nodes.links.LoginFailure;
import org.scmt.invoked.Refusal;

/** Cycles the power of a node that has hung, if power.cycle-after is set. */
public final class HangRecovery {
    public static final Duration ROUND = Duration.ofSeconds(2);
    static final int MOST_CYCLES = 3;
    private static final Duration STAYS_UP = Duration.ofHours(1);

    private final PowerRequests requests;
    private final Database database;
    private final EventLog events;
    private final HangDetector detector = new HangDetector();
    private final Map<Mac, Integer> cycles = new HashMap<>();
    private final Map<Mac, Deadline> recovered = new HashMap<>();

    public HangRecovery(PowerRequests requests, Database database, EventLog events) {
        this.requests = requests;
        this.database = database;
        this.events = events;
        database.list(
                        row -> Map.entry(Mac.parse(row.getString("mac")), row.getInt("cycles")),
                        "SELECT * FROM power_cycles")
                .forEach(node -> cycles.put(node.getKey(), node.getValue()));
    }

    public void round(ClusterStatus status) {
        Optional<Duration> limit = status.state().settings().power().cycleAfter();
        Map<Mac, Device> watched = status.devices().stream()
                .filter(node -> limit.isPresent()
                        && node.enrolment() != null
                        && !node.isPending()
                        && !node.labels().drained()
                        && !node.health().isOffOnPurpose()
                        && !requests.upkeep().isWorkingOn(node.mac()))
                .collect(Collectors.toMap(Device::mac, node -> node));
        Set<Mac> lost = watched.values().stream()
                .filter(node -> hangs(node, status))
                .map(Device::mac)
                .collect(Collectors.toSet());
        forgetOldCycles(mac -> watched.containsKey(mac) && !lost.contains(mac));
        for (Mac mac :
                detector.next(lost, watched.size(), limit.orElse(Duration.ZERO).dividedBy(ROUND))) {
            if (cycles.getOrDefault(mac, 0) < MOST_CYCLES && requests.hasOwnLiveOutlet(mac)) {
                cycle(requireNonNull(watched.get(mac)), status);
            }
        }
    }

    /** A node that refuses the login is running, and a cycle would not help. */
    private static boolean hangs(Device node, ClusterStatus status) {
        LoginFailure failure = status.snapshot().logins().loginFailures().get(node.mac());
        return node.health() == Health.DOWN
                || (node.health() == Health.UNAVAILABLE && (failure == null || !failure.needsAdmin()));
    }

    private void cycle(Device node, ClusterStatus status) {
        // Stored first, so that neither a crash nor a refusal leads to more tries.
        int count = cycles.getOrDefault(node.mac(), 0) + 1;
        database.writeDurably(sql -> sql.execute(
                "REPLACE INTO power_cycles (mac, cycles) VALUES (?, ?)",
                node.mac().toString(),
                count));
        cycles.put(node.mac(), count);
        String name = node.label(status.plan());
        try {
            requests.start(UpkeepRequest.Kind.POWER_CYCLE, List.of(node), false);
            events.add(
                    EventLog.Kind.POWER,
                    name,
                    "It hangs, so its power is cycled. This is try " + count + " of " + MOST_CYCLES + ".");
        } catch (Refusal refusal) {
            events.add(EventLog.Kind.WARNING, name, "It hangs, and its power was not cycled. " + refusal.getMessage());
        }
    }

    private void forgetOldCycles(Predicate<Mac> isUp) {
        recovered.keySet().removeIf(isUp.negate());
        for (Mac mac : List.copyOf(cycles.keySet())) {
            if (isUp.test(mac)
                    && recovered
                            .computeIfAbsent(mac, first -> Deadline.after(STAYS_UP))
                            .hasPassed()) {
                database.write(sql -> sql.execute("DELETE FROM power_cycles WHERE mac = ?", mac.toString()));
                cycles.remove(mac);
            }
        }
    }
}
