package org.scmt.daemon.nodes.links;

import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.config.Credential;

/** The login history of one board, and when the next attempt is due. The connector's lock guards it. */
final class LoginAttempts {
    private final Set<Credential> refused = ConcurrentHashMap.newKeySet();
    private Deadline due = Deadline.now();
    private Deadline expectedUntil = Deadline.now();
    private int failures;
    private boolean running;
    private boolean queued;
    private boolean hurried;
    private boolean repair;
    private boolean moving;
    private @Nullable LoginFailure failure;

    /** Returns the logins that the board has refused. The running attempt adds to this set. */
    Set<Credential> refused() {
        return refused;
    }

    Optional<LoginFailure> loginFailure() {
        return Optional.ofNullable(failure);
    }

    private boolean needsAdmin() {
        return failure != null && failure.needsAdmin();
    }

    boolean isRunning() {
        return running;
    }

    Connector.Stage stage() {
        return !running ? Connector.Stage.NONE : queued ? Connector.Stage.QUEUED : Connector.Stage.UNDER_WAY;
    }

    /** Whether clients wait for the running attempt. They do not wait for a retry on a board that refused the login. */
    boolean isAwaited() {
        return running && (failures == 0 || !needsAdmin());
    }

    boolean isDue() {
        return !running && due.hasPassed();
    }

    boolean isExpectedBack() {
        return !expectedUntil.hasPassed();
    }

    boolean isMoving() {
        return moving && isExpectedBack();
    }

    void tryNow(boolean withRepair) {
        due = Deadline.now();
        failures = 0;
        hurried = true;
        repair |= withRepair;
    }

    void expectBack(Duration soonest, Duration latest, boolean atAnotherAddress) {
        moving = atAnotherAddress;
        due = Deadline.after(soonest);
        expectedUntil = Deadline.after(latest);
    }

    /** Returns whether this attempt is a repair. */
    boolean begin() {
        boolean repairs = repair;
        running = true;
        queued = true;
        hurried = false;
        repair = false;
        return repairs;
    }

    void leaveQueue() {
        queued = false;
    }

    /** Returns whether an immediate retry was requested during the attempt. */
    boolean fail(LoginFailure next) {
        running = false;
        failures = failure != null && failure.needsAdmin() != next.needsAdmin() ? 1 : failures + 1;
        failure = next;
        // A refused login is retried slowly, and a booting sshd quickly.
        due = next.needsAdmin()
                ? Deadline.backOff(failures, Duration.ofSeconds(15), Duration.ofMinutes(10))
                : Deadline.backOff(failures, Duration.ofMillis(250), Duration.ofSeconds(3));
        return hurried;
    }
}
