package org.scmt.daemon.recovery.backup;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Text;
import org.scmt.api.operations.Finding;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.recovery.backup.CopyHolders.Holder;

/** Ensures that two reachable nodes hold a backup from today, with the current nodes, users and plugins. */
public final class NodeBackupCopies implements AutoCloseable {
    private static final int WANTED = 2;
    private static final int TRIES_PER_LOOK = 8;
    private static final Duration POLL_INTERVAL = Duration.ofSeconds(10);
    private static final Duration BETWEEN_CHECKS = Duration.ofMinutes(20);
    private static final long DOCTOR_WAITS_SECONDS = 30;
    private static final String FIX = "Fix that, and run doctor again.";

    private final Backups backups;
    private final CopyKeys keys;
    private final String clusterId;
    private final Supplier<CopyHolders> cluster;
    private final Timers timers = new Timers("copies");

    /** Guards all the fields below. */
    private final ReentrantLock lock = new ReentrantLock();

    private final Set<Holder> holding = new HashSet<>();
    private final Map<Holder, String> refusals = new LinkedHashMap<>();
    private Deadline nextCheck = Deadline.after(BETWEEN_CHECKS);
    private List<?> seen = List.of();
    private List<?> copied = List.of();
    private @Nullable EncryptedCopy copy;
    private @Nullable String failure;
    private volatile boolean undelivered;

    public NodeBackupCopies(Backups backups, CopyKeys keys, String clusterId, Supplier<CopyHolders> cluster) {
        this.backups = backups;
        this.keys = keys;
        this.clusterId = clusterId;
        this.cluster = cluster;
    }

    public void start() {
        timers.every(POLL_INTERVAL, () -> look(Instant.now()));
    }

    void look(Instant now) {
        lock.lock();
        try {
            if (nextCheck.hasPassed()) {
                markAllUnknown();
            }
            startMissing(cluster.get(), now, false);
        } finally {
            lock.unlock();
        }
    }

    /** Whether no node has received the latest backup yet. */
    public boolean isUndelivered() {
        return undelivered;
    }

    /** For doctor. Checks the nodes now, and reports what it cannot fix. */
    public List<Finding> examine() {
        try {
            if (!lock.tryLock(DOCTOR_WAITS_SECONDS, TimeUnit.SECONDS)) {
                return List.of(finding("A backup is still being sent to the nodes.", "Run doctor again in a while."));
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
        try {
            CopyHolders copyHolders = cluster.get();
            markAllUnknown();
            startMissing(copyHolders, Instant.now(), true);
            return copyHolders.wanted() ? findings() : List.of();
        } finally {
            lock.unlock();
        }
    }

    /** Failures are retried, and each node that had a copy is checked again. */
    private void markAllUnknown() {
        nextCheck = Deadline.after(BETWEEN_CHECKS);
        holding.clear();
        refusals.clear();
        failure = null;
        if (copy != null && !copy.missing().isEmpty()) {
            copied = List.of();
        }
    }

    private void startMissing(CopyHolders copyHolders, Instant now, boolean atOnce) {
        List<?> due = List.of(now.truncatedTo(ChronoUnit.DAYS), copyHolders.outline());
        // While boards are joining, wait until the changes stop.
        boolean quiet = atOnce || due.equals(seen);
        seen = due;
        holding.retainAll(copyHolders.reachable());
        refusals.keySet().retainAll(copyHolders.reachable());
        if (!copyHolders.wanted()) {
            undelivered = false;
            return;
        }
        if (quiet && !due.equals(copied) && failure == null && !backups.isHeldUp()) {
            try {
                copy = EncryptedCopy.make(backups, keys, clusterId, now);
                copied = due;
                undelivered = true;
                holding.clear();
                refusals.clear();
            } catch (IOException | RuntimeException e) {
                failure = Text.line(e.toString(), 200);
            }
        }
        if (copy != null) {
            spread(copy, copyHolders.reachable());
        }
    }

    private void spread(EncryptedCopy latest, List<Holder> reachable) {
        int tries = 0;
        for (Holder holder : reachable) {
            if (holding.size() >= WANTED || tries == TRIES_PER_LOOK) {
                return;
            }
            if (!holding.contains(holder) && !refusals.containsKey(holder)) {
                tries++;
                try {
                    latest.giveTo(holder.asRoot());
                    holding.add(holder);
                    undelivered = false;
                } catch (IOException e) {
                    refusals.put(holder, holder.name() + ": " + Text.line(String.valueOf(e.getMessage()), 150));
                }
            }
        }
    }

    private List<Finding> findings() {
        List<Finding> found = new ArrayList<>();
        if (failure != null) {
            found.add(finding("No backup can be made for the nodes to keep: " + failure, FIX));
        } else if (copy == null) {
            found.add(finding("No node has a backup yet, as 'scmt backup' is running.", "Run doctor again after it."));
        } else if (holding.size() < WANTED && !refusals.isEmpty()) {
            String why = refusals.values().iterator().next();
            String who = holding.isEmpty() ? "No node" : "Only one node";
            found.add(finding(who + " has the latest backup (" + why + ").", FIX));
        } else if (undelivered) {
            found.add(finding("No node is up to keep the latest backup.", "Switch one on, or use: scmt backup FILE"));
        }
        if (copy != null && !copy.missing().isEmpty()) {
            String first = copy.missing().get(0);
            found.add(finding("The latest backup is incomplete. " + first, FIX));
        }
        return found;
    }

    private static Finding finding(String problem, String fix) {
        return new Finding(Host.MASTER, "backup", problem, fix);
    }

    @Override
    public void close() {
        timers.close();
    }
}
