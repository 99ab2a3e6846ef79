package org.scmt.daemon.recovery.standby;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.security.MessageDigest;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Layout;
import org.scmt.api.base.Note;
import org.scmt.api.base.Text;
import org.scmt.api.batch.SweepCalls;
import org.scmt.api.recovery.StandbyCalls;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.base.database.Database;
import org.scmt.invoked.Refusal;
import org.scmt.invoked.Request;
import org.scmt.invoked.server.Replies;
import org.scmt.invoked.server.Service;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A master that does not hold the lease. It runs no step, keeps its files current, and watches the holder. */
public final class Standby implements Service {
    /** Two seconds more than the lease term. It is counted in rounds. */
    private static final int TIMEOUT = (int) LeaderLease.TERM.plusSeconds(2).dividedBy(PeerStatus.ROUND);

    /** A pull may also fail only because the files changed during it. */
    private static final int PULLS_UNTIL_BEHIND = 6;

    private static final int PULLS_PER_MESSAGE = 120;

    private static final String WITHOUT_MAJORITY =
            "\nThe database starts by itself when both masters can reach each other."
                    + " If the other master is gone for good, run: sudo scmt standby end --force";

    private static final Logger LOG = LoggerFactory.getLogger(Standby.class);

    private final Layout layout;
    private final Settings settings;
    private final Consumer<String> lost;
    private volatile String situation = "";
    private volatile List<StandbyCalls.MasterInfo> masters = List.of();
    private @Nullable Post post;
    private LeaseTable.@Nullable Lease seen;
    private int stillRounds;
    private Deadline lastLook = Deadline.now();
    private int failedPulls;
    private String pullFault = "";

    /** What a master of the pair works with, whether or not it holds the lease. */
    record Post(LeaseTable leaseTable, PeerStatus peerStatus, SharedFiles files) {}

    /**
     * The lease, just taken.
     *
     * @param fromOther whether the other master had it before
     */
    public record Taken(LeaderLease leaderLease, boolean fromOther) {
        /** Returns once this master has the cluster's address, or has waited long enough. */
        public void awaitAddress(Layout layout) {
            new KeepalivedSignal(layout).awaitAddress();
        }
    }

    /** @param lost called with the reason when the lease is lost, and ends the process */
    public Standby(Layout layout, Settings settings, Consumer<String> lost) {
        this.layout = layout;
        this.settings = settings;
        this.lost = lost;
    }

    /** Checks the lease once, and takes it if it is free. */
    public Optional<Taken> round() {
        try {
            if (post == null) {
                Database database = Database.onServer(settings.database().orElseThrow());
                LeaseTable table = LeaseTable.of(database, layout);
                post = new Post(table, new PeerStatus(table, layout, settings), SharedFiles.open(layout, database));
            }
            return round(post);
        } catch (IOException | JdbiException | Refusal e) {
            seen = null;
            masters = List.of();
            String cause =
                    e instanceof Refusal ? String.valueOf(e.getMessage()) : ExceptionUtils.getRootCauseMessage(e);
            note("It cannot follow the other master: " + Text.line(cause, 300) + "."
                    + (settings.replicatesDatabase() ? WITHOUT_MAJORITY : ""));
            return Optional.empty();
        }
    }

    public Taken awaitLease() {
        while (true) {
            Timers.sleep(PeerStatus.ROUND);
            Optional<Taken> taken = round();
            if (taken.isPresent()) {
                return taken.get();
            }
        }
    }

    private Optional<Taken> round(Post at) {
        LeaseTable.Lease lease = at.leaseTable().lease().orElse(null);
        stillRounds = Objects.equals(lease, seen) ? stillRounds + roundsSinceLastLook() : 0;
        lastLook = Deadline.now();
        seen = lease;
        if (lease == null || !at.peerStatus().look(failedPulls >= PULLS_UNTIL_BEHIND)) {
            masters = List.of();
            note("It is no longer one of the pair. Run 'scmt standby join' again, or: apt purge scmt");
            return Optional.empty();
        }
        masters = at.peerStatus().describe(lease.holder());
        String machine = at.leaseTable().machine();
        boolean fromOther = !lease.holder().equals(machine);
        String aside = fromOther ? pull(at) : "";
        // A master without its cable waits longer, as it is useful only if there is no other.
        if (machine.equals(lease.heir().isEmpty() ? lease.holder() : lease.heir())
                || stillRounds >= TIMEOUT * (at.peerStatus().isCabled() ? 1 : 3)) {
            Deadline end = Deadline.after(LeaderLease.TERM);
            if (at.leaseTable().take(lease)) {
                return Optional.of(new Taken(begin(at, lease.epoch() + 1, end, fromOther), fromOther));
            }
        }
        note("Run commands on the active one, which has the address "
                + settings.cluster().addresses().master() + "." + aside);
        return Optional.empty();
    }

    /** A round can wait for seconds, while a replicated database finds out that the other master is dead. */
    private int roundsSinceLastLook() {
        return (int) Math.max(1, Math.min(TIMEOUT, lastLook.sincePassed().dividedBy(PeerStatus.ROUND)));
    }

    private LeaderLease begin(Post at, long epoch, Deadline end, boolean fromOther) {
        LeaderLease leaderLease = new LeaderLease(at, epoch, end, new KeepalivedSignal(layout), lost);
        leaderLease.keep();
        // The other master may have written files until the lease was taken.
        String aside = fromOther ? pull(at) : "";
        LOG.info("This master has the lease.{}", aside);
        leaderLease.beginSharing();
        return leaderLease;
    }

    /** Returns the error instead of throwing, because a master with older files is better than none. */
    private String pull(Post at) {
        try {
            at.files().pull();
            failedPulls = 0;
            return "";
        } catch (IOException | JdbiException e) {
            // The message may name a temporary file, and every changed message is logged. So update it rarely.
            if (failedPulls++ % PULLS_PER_MESSAGE == 0) {
                pullFault = Text.line(String.valueOf(e.getMessage()), 300);
            }
            return " Its files are out of date: " + pullFault + ".";
        }
    }

    private void note(String now) {
        if (!now.equals(situation)) {
            LOG.info("This master is the standby. {}", now);
            situation = now;
        }
    }

    /** A standby answers little more than root's requests about the pair. The active master handles all others. */
    @Override
    public void serve(Request request, Replies<Record> replies) {
        List<StandbyCalls.MasterInfo> known = masters;
        if (request.action().equals(StandbyCalls.END_BY_FORCE.name()) && isRoots(request.token())) {
            replies.send(endByForce());
            return;
        }
        // A sweep's driver that is left on this master must make way for the one on the active master.
        if (request.action().equals(SweepCalls.REPORT.name())
                && known.stream().anyMatch(master -> master.state().equals("active") && !master.answering())) {
            replies.send(new SweepCalls.Orders(true, false, List.of(), null, 0));
            return;
        }
        if (!request.action().equals(StandbyCalls.MASTERS.name()) || known.isEmpty() || !isRoots(request.token())) {
            throw Refusal.failed("This master is the standby. " + situation);
        }
        known.forEach(replies::send);
    }

    private Note endByForce() {
        try {
            new Pairing(layout, settings).endByForce();
            return new Note(
                    "This master is alone now. Keep the other off this switch until you have run there: apt purge scmt");
        } catch (IOException e) {
            throw Refusal.failed("Cannot end the pair: " + e.getMessage());
        }
    }

    public boolean isRoots(String token) {
        try {
            String roots = Files.readString(layout.adminToken()).strip();
            return MessageDigest.isEqual(token.getBytes(UTF_8), roots.getBytes(UTF_8));
        } catch (IOException e) {
            return false;
        }
    }
}
