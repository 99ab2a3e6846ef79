package org.scmt.daemon.remote.tree;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.scmt.api.monitoring.TreeInfo;

/** Notes which nodes a repair moves, and how long it takes. Losses that overlap count as one repair. */
final class RepairLog {
    private final List<Member> lost = new ArrayList<>();
    private final Set<Member> moved = new LinkedHashSet<>();
    private long startNanos;
    private Optional<TreeInfo.Repair> last = Optional.empty();

    void lost(Member member) {
        if (lost.isEmpty()) {
            startNanos = System.nanoTime();
        }
        lost.add(member);
        moved.remove(member);
    }

    void moved(Member member) {
        moved.add(member);
    }

    void endIfDone() {
        if (!lost.isEmpty() && moved.stream().allMatch(Member::isAttached)) {
            last = Optional.of(new TreeInfo.Repair(
                    lost.stream().map(Member::name).toList(),
                    moved.stream().map(Member::name).toList(),
                    TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos)));
            abandon();
        }
    }

    void abandon() {
        lost.clear();
        moved.clear();
    }

    Optional<TreeInfo.Repair> last() {
        return last;
    }
}
