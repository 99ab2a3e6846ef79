package org.scmt.daemon.recovery.standby;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Text;
import org.scmt.api.recovery.StandbyCalls;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.database.Database;
import org.scmt.invoked.Refusal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The lease that this master holds. It expires one term after the last renewal was sent, before anyone may take it. */
public final class LeaderLease implements Leadership, AutoCloseable {
    static final Duration TERM = Duration.ofSeconds(6);
    private static final Logger LOG = LoggerFactory.getLogger(LeaderLease.class);
    private static final Duration BETWEEN_COPIES = Duration.ofSeconds(2);
    private static final int ROUNDS_HINDERED = 4;

    /** Time for keepalived to start, as after a boot. */
    private static final int ROUNDS_WITHOUT_ADDRESS = 30;

    private final LeaseTable table;
    private final long epoch;
    private final PeerStatus peer;
    private final SharedFiles files;
    private final KeepalivedSignal keepalived;
    private final Consumer<String> lost;
    // Each has a thread, as the first two may hang in the database.
    private final Timers renewing = new Timers("lease");
    private final Timers copying = new Timers("vault");
    private final Timers watching = new Timers("term");
    private volatile Deadline end;
    private volatile @Nullable String copyFault;
    private int roundsHindered;
    private int roundsWithoutAddress;

    /** @param lost called with the reason when the lease is lost, and ends the process */
    LeaderLease(Standby.Post post, long epoch, Deadline end, KeepalivedSignal keepalived, Consumer<String> lost) {
        this.table = post.leaseTable();
        this.peer = post.peerStatus();
        this.files = post.files();
        this.epoch = epoch;
        this.end = end;
        this.keepalived = keepalived;
        this.lost = lost;
    }

    void keep() {
        table.database().guardWith(this);
        keepalived.announceLeaseUntil(end);
        renewing.every(PeerStatus.ROUND, this::renew);
        watching.every(Duration.ofMillis(200), this::require);
    }

    /** Call this only when this master's files are up to date. */
    void beginSharing() {
        copying.every(BETWEEN_COPIES, this::shareFiles);
    }

    private void renew() {
        Deadline next = Deadline.after(TERM);
        try {
            if (!table.renew(epoch)) {
                throw leave("The other master has the lease, or the pair has been ended.");
            }
            require();
            end = next;
            boolean told = keepalived.announceLeaseUntil(next);
            peer.look(false);
            Optional<String> setUpObstacle = setUpObstacle(told);
            roundsHindered = setUpObstacle.isEmpty() ? 0 : roundsHindered + 1;
            if (roundsHindered == ROUNDS_HINDERED) {
                LOG.warn("This master cannot serve the boards. {}", setUpObstacle.orElseThrow());
            }
            if (roundsHindered >= ROUNDS_HINDERED) {
                peer.fitOther().ifPresent(heir -> resign(heir, setUpObstacle.orElseThrow()));
            }
        } catch (JdbiException e) {
            LOG.warn("Cannot renew the lease: {}", Database.causeOf(e));
        }
    }

    /** Why the boards cannot reach this master, in this round. */
    private Optional<String> setUpObstacle(boolean keepalivedWasTold) {
        roundsWithoutAddress = keepalived.lacksAddress() ? roundsWithoutAddress + 1 : 0;
        if (!peer.isCabled()) {
            return Optional.of("The cable to the boards is unplugged.");
        }
        if (roundsWithoutAddress % ROUNDS_WITHOUT_ADDRESS == ROUNDS_WITHOUT_ADDRESS / 2) {
            keepalived.restartKeepalived();
        }
        if (!keepalivedWasTold) {
            return Optional.of("/run/scmt-lease cannot be written, so keepalived gives it no address.");
        }
        return roundsWithoutAddress >= ROUNDS_WITHOUT_ADDRESS
                ? Optional.of("keepalived gives it no address.")
                : Optional.empty();
    }

    @Override
    public void require() {
        if (end.hasPassed()) {
            throw leave("The lease has expired.");
        }
    }

    private Refusal leave(String why) {
        end = Deadline.now();
        keepalived.clearLease();
        lost.accept(why);
        return Refusal.failed("This master is no longer the active one. See: scmt standby");
    }

    @Override
    public void transact(Handle sql, Consumer<Handle> change) {
        require();
        // If this master dies half-way, the server drops its locks before the other master needs them.
        sql.execute("SET SESSION wait_timeout = " + TERM.toSeconds());
        try {
            sql.useTransaction(transaction -> {
                change.accept(transaction);
                // Last, because it blocks other renewals.
                if (!table.renew(transaction, epoch)) {
                    throw leave("The other master has the lease.");
                }
            });
        } finally {
            sql.execute("SET SESSION wait_timeout = DEFAULT");
        }
    }

    @Override
    public void shareFiles() {
        try {
            files.push();
            copyFault = null;
        } catch (IOException | JdbiException | Refusal e) {
            copyFault = Text.line(String.valueOf(e.getMessage()), 300);
        }
    }

    @Override
    public List<StandbyCalls.MasterInfo> masters() {
        return peer.describe(table.machine());
    }

    @Override
    public Optional<String> fault() {
        LeaseTable.Member other = peer.cabledOther().orElse(null);
        if (other == null) {
            return Optional.of("No standby is ready to take over.");
        }
        if (!other.addressable()) {
            String cause = "its scmt-keepalived is not running, or its /run is full.";
            return Optional.of(other.name() + " could not take the cluster's address: " + cause);
        }
        String why = other.behind() ? other.name() + " cannot store them, and its journal says why." : copyFault;
        return Optional.ofNullable(why).map(fault -> "The standby's files are out of date: " + fault);
    }

    @Override
    public String handOver() {
        shareFiles();
        fault().ifPresent(fault -> {
            throw Refusal.failed(fault + " See: scmt standby");
        });
        LeaseTable.Member heir = peer.fitOther().orElseThrow();
        // The delay lets the answer be sent first.
        renewing.after(Duration.ofMillis(300), () -> resign(heir, "An admin asked for it."));
        return heir.name();
    }

    /** For a master that cannot start. */
    public void abandon() {
        renewing.close();
        keepalived.clearLease();
        table.members().stream()
                .filter(member -> !member.machine().equals(table.machine()))
                .forEach(heir -> table.handOverTo(epoch, heir));
    }

    private void resign(LeaseTable.Member heir, String why) {
        keepalived.clearLease();
        table.handOverTo(epoch, heir);
        throw leave(why + " " + heir.name() + " takes over.");
    }

    /** The lease is not given up, so that a quick restart moves nothing. */
    @Override
    public void close() {
        copying.close();
        shareFiles();
        watching.close();
        renewing.close();
    }
}
