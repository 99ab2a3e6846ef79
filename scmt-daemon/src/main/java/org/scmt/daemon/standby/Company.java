package org.scmt.daemon.standby;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.scmt.api.Layout;
import org.scmt.api.StandbyCalls;
import org.scmt.daemon.config.Settings;

/** What one master knows of the two, from looking at their seats twice a second. */
final class Company {
    static final Duration ROUND = Duration.ofMillis(500);
    private static final int SILENT_AFTER_ROUNDS = 20;

    private final Pair pair;
    private final Beacon beacon;
    private final Path carrier;
    private volatile Look latest = new Look(List.of(), null, 0);

    private record Look(List<Pair.Seat> seats, Pair.@Nullable Seat other, int quietRounds) {}

    Company(Pair pair, Layout layout, Settings settings) {
        this.pair = pair;
        this.beacon = new Beacon(layout);
        this.carrier = layout.root()
                .resolve("sys/class/net")
                .resolve(settings.cluster().networkInterface())
                .resolve("carrier");
    }

    /**
     * Returns false if this master is no longer one of the pair.
     *
     * @param behind whether this master fails to store the other's files
     */
    boolean look(boolean behind) {
        boolean seated = pair.report(isCabled(), behind, beacon.isReady());
        List<Pair.Seat> seats = pair.seats();
        Pair.Seat other = seats.stream()
                .filter(seat -> !seat.machine().equals(pair.machine()))
                .findAny()
                .orElse(null);
        Look before = latest;
        // Only a beat that moves shows life.
        int quiet = before.other() == null
                ? SILENT_AFTER_ROUNDS
                : Objects.equals(other, before.other()) ? before.quietRounds() + 1 : 0;
        latest = new Look(seats, other, quiet);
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
    Optional<Pair.Seat> fitOther() {
        return cabledOther().filter(Pair.Seat::addressable);
    }

    /** The other master, if it lives and has its cable. */
    Optional<Pair.Seat> cabledOther() {
        Look look = latest;
        return Optional.ofNullable(look.other())
                .filter(other -> other.cabled() && look.quietRounds() < SILENT_AFTER_ROUNDS);
    }

    List<StandbyCalls.MasterInfo> describe(String holder) {
        Look look = latest;
        return look.seats().stream()
                .map(seat -> {
                    boolean own = seat.machine().equals(pair.machine());
                    String state = !own && look.quietRounds() >= SILENT_AFTER_ROUNDS
                            ? "silent"
                            : seat.machine().equals(holder) ? "active" : "standby";
                    return new StandbyCalls.MasterInfo(
                            seat.name(), seat.address().toString(), state, seat.cabled(), own);
                })
                .toList();
    }
}
