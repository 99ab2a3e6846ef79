package org.scmt.daemon.recovery.standby;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Layout;
import org.scmt.api.recovery.StandbyCalls;
import org.scmt.daemon.base.config.Settings;

/** One master's view of both masters, read from their rows in the database twice a second. */
final class PeerStatus {
    static final Duration ROUND = Duration.ofMillis(500);
    private static final int SILENT_AFTER_ROUNDS = 20;

    private final LeaseTable table;
    private final KeepalivedSignal keepalived;
    private final Path carrier;
    private final boolean replicated;
    private volatile Observation latest = new Observation(List.of(), List.of(), null, 0);

    private record Observation(
            List<LeaseTable.Member> members,
            List<String> tieBreakers,
            LeaseTable.@Nullable Member other,
            int quietRounds) {}

    PeerStatus(LeaseTable table, Layout layout, Settings settings) {
        this.table = table;
        this.keepalived = new KeepalivedSignal(layout);
        this.replicated = settings.replicatesDatabase();
        String port = settings.cluster().networkInterface();
        this.carrier = layout.root().resolve(Path.of("sys/class/net", port, "carrier"));
    }

    /**
     * Returns false if this master is no longer one of the pair.
     *
     * @param behind whether this master fails to store the other's files
     */
    boolean look(boolean behind) {
        boolean seated = table.report(isCabled(), behind, keepalived.isReady());
        List<LeaseTable.Member> members = table.members();
        LeaseTable.Member other = members.stream()
                .filter(member -> !member.machine().equals(table.machine()))
                .findAny()
                .orElse(null);
        Observation before = latest;
        // Only a heartbeat counter that changes shows that the other master is alive.
        int quiet = before.other() == null
                ? SILENT_AFTER_ROUNDS
                : Objects.equals(other, before.other()) ? before.quietRounds() + 1 : 0;
        latest = new Observation(members, replicated ? table.tieBreakers() : List.of(), other, quiet);
        return seated;
    }

    boolean isCabled() {
        try {
            return Files.readString(carrier).strip().equals("1");
        } catch (IOException e) {
            // That is how Linux answers for a port that is switched off.
            return false;
        }
    }

    /** The other master, if it could serve the boards now. */
    Optional<LeaseTable.Member> fitOther() {
        return cabledOther().filter(LeaseTable.Member::addressable);
    }

    /** The other master, if it is alive and its cable is connected. */
    Optional<LeaseTable.Member> cabledOther() {
        Observation observation = latest;
        return Optional.ofNullable(observation.other())
                .filter(other -> other.cabled() && observation.quietRounds() < SILENT_AFTER_ROUNDS);
    }

    List<StandbyCalls.MasterInfo> describe(String holder) {
        Observation observation = latest;
        List<StandbyCalls.MasterInfo> masters = new ArrayList<>();
        for (LeaseTable.Member member : observation.members()) {
            boolean own = member.machine().equals(table.machine());
            boolean silent = !own && observation.quietRounds() >= SILENT_AFTER_ROUNDS;
            String state = silent ? "silent" : member.machine().equals(holder) ? "active" : "standby";
            masters.add(new StandbyCalls.MasterInfo(
                    member.name(), member.address().toString(), state, member.cabled(), own));
        }
        for (String board : observation.tieBreakers()) {
            masters.add(new StandbyCalls.MasterInfo(board, "", StandbyCalls.MasterInfo.TIE_BREAKER, true, false));
        }
        return masters;
    }
}
