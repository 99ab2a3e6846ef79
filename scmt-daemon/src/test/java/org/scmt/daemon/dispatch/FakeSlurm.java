package org.scmt.daemon.dispatch;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import org.scmt.daemon.runs.Order;
import org.scmt.daemon.slurm.Allocation;
import org.scmt.daemon.slurm.Slurm;

/** A Slurm that runs whatever is released, and whose caller can die just before or after any call. */
final class FakeSlurm implements Slurm {
    static final class Crash extends RuntimeException {}

    final Map<Long, Allocation> live = new TreeMap<>();
    final Map<Long, Ending> ended = new HashMap<>();
    final List<String> submitted = new ArrayList<>();
    final List<String> started = new ArrayList<>();
    BooleanSupplier crashes = () -> false;
    String lastScript;

    private void mayCrash() {
        if (crashes.getAsBoolean()) {
            throw new Crash();
        }
    }

    void put(long id, Allocation.Stage stage) {
        Allocation job = live.get(id);
        live.put(
                id,
                new Allocation(
                        id,
                        job.name(),
                        job.user(),
                        stage,
                        1,
                        stage == Allocation.Stage.RUNNING ? Set.of("node-1") : Set.of(),
                        Set.of()));
    }

    void end(long id, String state, int exit) {
        ended.put(id, new Ending(live.remove(id).name(), state, exit, "node-1", Instant.EPOCH, Instant.EPOCH));
    }

    @Override
    public List<Allocation> allocations() {
        mayCrash();
        return List.copyOf(live.values());
    }

    @Override
    public List<Slots> slots() {
        return List.of();
    }

    @Override
    public int size() {
        return 0;
    }

    @Override
    public long submit(Launch launch) {
        mayCrash();
        submitted.add(launch.name());
        lastScript = launch.script();
        long id = submitted.size();
        live.put(id, new Allocation(id, launch.name(), launch.user(), Allocation.Stage.HELD, 1, Set.of(), Set.of()));
        if (!launch.held()) {
            order(Order.RELEASE, List.of(id));
        }
        mayCrash();
        return id;
    }

    @Override
    public Optional<Ending> endingOf(long id) {
        mayCrash();
        return Optional.ofNullable(ended.get(id));
    }

    @Override
    public void order(Order order, Collection<Long> ids) {
        for (long id : ids) {
            mayCrash();
            Allocation job = live.get(id);
            if (order == Order.CANCEL) {
                end(id, "CANCELLED", 0);
            } else if (order == Order.HOLD && !job.hasStarted()) {
                put(id, Allocation.Stage.HELD);
            } else if (order == Order.RELEASE && job.stage() == Allocation.Stage.HELD) {
                started.add(job.name());
                put(id, Allocation.Stage.RUNNING);
            }
        }
    }

    @Override
    public void signal(int signal, long id) {
        end(id, "FAILED", 128 + signal);
    }
}
