package org.scmt.daemon.batch.scheduler;

import java.io.IOException;
import java.time.Duration;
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
import org.scmt.daemon.batch.slurm.Allocation;
import org.scmt.daemon.batch.slurm.ResourceRequest;
import org.scmt.daemon.batch.slurm.Slurm;
import org.scmt.daemon.batch.slurm.SlurmNode;

/** A Slurm that runs whatever is released, and whose caller can die just before or after any call. */
class FakeSlurm implements Slurm {
    static final class Crash extends RuntimeException {}

    final Map<Long, Allocation> live = new TreeMap<>();
    final Map<Long, Ending> ended = new HashMap<>();
    final List<String> started = new ArrayList<>();
    SlurmNode.State node = SlurmNode.State.OPEN;
    Duration used = Duration.ZERO;
    Duration left = Duration.ofDays(1);
    Set<String> runsOn = Set.of("node-1");
    BooleanSupplier crashes = () -> false;
    long lastId;
    long firstId = 1;
    String lastScript;
    String refusal;

    static Allocation allocation(
            long id, String name, String user, Allocation.Stage stage, int cores, String... nodes) {
        return new Allocation(
                id,
                Long.toString(id),
                name,
                user,
                stage,
                "",
                ResourceRequest.ofTasks(cores),
                Set.of(nodes),
                new Allocation.Times(
                        Instant.EPOCH,
                        Instant.EPOCH,
                        stage == Allocation.Stage.IN_LINE,
                        Duration.ZERO,
                        Duration.ofDays(1)));
    }

    private void mayCrash() {
        if (crashes.getAsBoolean()) {
            throw new Crash();
        }
    }

    void put(long id, Allocation.Stage stage) {
        put(id, stage, "Resources");
    }

    void put(long id, Allocation.Stage stage, String reason) {
        Allocation job = live.get(id);
        live.put(
                id,
                new Allocation(
                        id,
                        job.label(),
                        job.name(),
                        job.user(),
                        stage,
                        reason,
                        job.resources(),
                        stage.compareTo(Allocation.Stage.RUNNING) >= 0 ? runsOn : Set.of(),
                        new Allocation.Times(
                                Instant.EPOCH, Instant.EPOCH, stage == Allocation.Stage.IN_LINE, used, left)));
    }

    void end(long id, String state, int exit) {
        end(id, state, exit, "node-1");
    }

    void end(long id, String state, int exit, String nodes) {
        ended.put(
                id,
                new Ending(
                        id,
                        live.remove(id).name(),
                        0,
                        state,
                        exit,
                        nodes,
                        1,
                        Instant.EPOCH,
                        Instant.EPOCH,
                        Instant.EPOCH.plus(used)));
    }

    @Override
    public List<Allocation> allocations() {
        mayCrash();
        return List.copyOf(live.values());
    }

    @Override
    public List<SlurmNode> nodes() {
        return List.of(new SlurmNode("node-1", node, 4, 4, 100, 100, Set.of()));
    }

    @Override
    public long submit(Launch launch) throws IOException {
        mayCrash();
        if (refusal != null) {
            throw new IOException("sbatch: error: Batch job submission failed: " + refusal);
        }
        lastScript = launch.script();
        lastId++;
        live.put(lastId, allocation(lastId, launch.name(), launch.user(), Allocation.Stage.HELD, 1));
        mayCrash();
        return lastId;
    }

    @Override
    public long firstIdSinceCrash() {
        return firstId;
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
    public void postpone(Collection<Allocation> jobs) {
        jobs.forEach(job -> put(job.id(), Allocation.Stage.IN_LINE));
    }

    @Override
    public void admit(Collection<Allocation> jobs, int memoryPerCore) {
        jobs.forEach(job -> put(job.id(), Allocation.Stage.NEXT));
    }

    @Override
    public void prolong(long id) {
        left = left.plusMinutes(1);
        put(id, live.get(id).stage());
    }

    @Override
    public void signal(int signal, long id) {
        end(id, "FAILED", 128 + signal);
    }
}
