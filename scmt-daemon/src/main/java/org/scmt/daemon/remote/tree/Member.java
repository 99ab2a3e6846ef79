package org.scmt.daemon.remote.tree;

import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.remote.relay.Peer;

/** One node's place in the tree, and whether its lines arrive. Only the tree's thread changes it. */
final class Member {
    /** Longer than the heartbeat takes to find that the parent is lost, which makes the attempt needless. */
    private static final Duration TIME_TO_ATTACH = Duration.ofSeconds(10);
    /** Two samples are missing. */
    private static final Duration SILENT = Duration.ofSeconds(11);
    /** One sample is missing. */
    private static final Duration LATE = Duration.ofSeconds(6);

    private final String name;
    private final Peer peer;
    private final TreeShell shell;
    private final AtomicReference<@Nullable String> sample = new AtomicReference<>();
    private final Set<Peer> unheardChildren = new HashSet<>();
    private Optional<Member> parent = Optional.empty();
    private State state = State.STARTING;
    private int attempt;
    private Deadline attachBy = Deadline.after(TIME_TO_ATTACH.multipliedBy(6));
    private Deadline late = Deadline.now();
    private Deadline silent = Deadline.now();

    enum State {
        STARTING,
        ATTACHING,
        /** Its login failed or ended, so it sends to the master for now. */
        DETACHED,
        ATTACHED,
        /** A sample has arrived through this parent. */
        PROVEN
    }

    Member(String name, Peer peer, Function<Member, TreeShell> starter) {
        this.name = name;
        this.peer = peer;
        this.shell = starter.apply(this);
    }

    String name() {
        return name;
    }

    Peer peer() {
        return peer;
    }

    TreeShell shell() {
        return shell;
    }

    State state() {
        return state;
    }

    Optional<Member> parent() {
        return parent;
    }

    boolean isAttached() {
        return state == State.ATTACHED || state == State.PROVEN;
    }

    /** Returns whether that is a change. */
    boolean moveTo(Optional<Member> newParent) {
        if (state != State.STARTING && newParent.equals(parent)) {
            return false;
        }
        parent = newParent;
        attachBy = Deadline.after(TIME_TO_ATTACH);
        attach();
        return true;
    }

    void attach() {
        attempt++;
        state = parent.isPresent() ? State.ATTACHING : State.ATTACHED;
        parent.ifPresentOrElse(above -> shell.attachTo(above.shell, attempt), shell::attachToMaster);
        restartClock();
    }

    /** An answer to an earlier order is ignored. */
    void answered(boolean attached, String number) {
        if (parent.isPresent() && number.equals(Integer.toString(attempt))) {
            if (state == State.PROVEN) {
                attachBy = Deadline.after(TIME_TO_ATTACH);
            }
            state = attached ? State.ATTACHED : State.DETACHED;
        }
    }

    void sampled(Optional<String> fields) {
        fields.ifPresent(sample::set);
        if (isAttached()) {
            state = State.PROVEN;
            parent.ifPresent(above -> above.unheardChildren.clear());
        }
        restartClock();
    }

    /** Any thread may call this. */
    Optional<String> takeSample() {
        return Optional.ofNullable(sample.getAndSet(null));
    }

    void restartClock() {
        late = Deadline.after(LATE);
        silent = Deadline.after(SILENT);
    }

    boolean hasFailed() {
        return isAttached() ? silent.hasPassed() : attachBy.hasPassed();
    }

    /** Call it for a member that has failed. One child that is never heard may be at fault itself, but hardly two in a row. */
    boolean blamesParent() {
        if (parent.isEmpty() || state == State.PROVEN) {
            return false;
        }
        parent.get().unheardChildren.add(peer);
        return !isAttached() || parent.get().unheardChildren.size() > 1;
    }

    boolean isBelow(Member other) {
        return parent.filter(above -> above.equals(other) || above.isBelow(other))
                .isPresent();
    }

    /** The nodes below a fault all fall silent, so the highest of them is the one to blame. */
    Member highestLate() {
        return parent.filter(above -> isAttached() && above.late.hasPassed())
                .map(Member::highestLate)
                .orElse(this);
    }
}
