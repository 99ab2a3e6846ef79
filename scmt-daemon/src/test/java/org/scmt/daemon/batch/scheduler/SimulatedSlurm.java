package org.scmt.daemon.batch.scheduler;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.scmt.daemon.batch.slurm.Allocation;
import org.scmt.daemon.batch.slurm.Portion;
import org.scmt.daemon.batch.slurm.ResourceRequest;
import org.scmt.daemon.batch.slurm.SlurmNode;

/** A Slurm that counts cores and memory. Like the real one, it puts a job on a node of its own choice: the last that fits. */
final class SimulatedSlurm extends FakeSlurm {
    private final List<SlurmNode> empty = new ArrayList<>();
    private final Map<Long, Portion> placed = new HashMap<>();

    void addNode(int cores, int memory) {
        empty.add(new SlurmNode(
                "node-" + (empty.size() + 1), SlurmNode.State.OPEN, cores, cores, memory, memory, Set.of()));
    }

    /** A job of plain sbatch, which the submit filter has postponed. */
    void addPlainJob(int cores, int memory) throws IOException {
        long id = submit(new Launch(
                "plain " + (lastId + 1),
                "bob",
                ResourceRequest.ofOneTask(cores, memory),
                Duration.ZERO,
                "/",
                Path.of("/"),
                List.of(),
                "",
                ""));
        put(id, Allocation.Stage.IN_LINE);
    }

    void startAdmittedJobs() {
        live.values().stream()
                .filter(job -> job.stage() == Allocation.Stage.NEXT)
                .map(Allocation::id)
                .toList()
                .forEach(id -> {
                    put(id, Allocation.Stage.HELD);
                    order(Order.RELEASE, List.of(id));
                });
    }

    void close(String name) {
        empty.removeIf(one -> one.name().equals(name));
    }

    @Override
    public List<SlurmNode> nodes() {
        placed.keySet().retainAll(live.keySet());
        return empty.stream().map(this::lessItsJobs).toList();
    }

    private SlurmNode lessItsJobs(SlurmNode whole) {
        List<Portion> there = placed.values().stream()
                .filter(one -> one.node().equals(whole.name()))
                .toList();
        return whole.less(
                there.stream().mapToInt(Portion::cores).sum(),
                there.stream().mapToInt(Portion::memory).sum());
    }

    @Override
    public long submit(Launch launch) throws IOException {
        long id = super.submit(launch);
        Allocation job = live.get(id);
        live.put(
                id,
                new Allocation(
                        id,
                        job.label(),
                        job.name(),
                        job.user(),
                        job.stage(),
                        "",
                        launch.resources(),
                        Set.of(),
                        job.times()));
        return id;
    }

    /** A job that does not fit stays pending. */
    @Override
    public void order(Order order, Collection<Long> ids) {
        for (long id : ids) {
            Optional<Portion> place =
                    order == Order.RELEASE ? placeFor(live.get(id).resources()) : Optional.empty();
            if (order == Order.RELEASE && place.isEmpty()) {
                put(id, Allocation.Stage.NEXT);
                continue;
            }
            place.ifPresent(portion -> {
                placed.put(id, portion);
                runsOn = Set.of(portion.node());
            });
            super.order(order, List.of(id));
        }
    }

    private Optional<Portion> placeFor(ResourceRequest request) {
        List<String> required = request.where().required();
        int memory = request.memory().perNode();
        return nodes().stream()
                .filter(one -> request.allows(one) && (required.isEmpty() || required.contains(one.name())))
                .filter(one -> one.idle() >= request.cores() && one.freeMemory() >= memory)
                .reduce((earlier, later) -> later)
                .map(one -> new Portion(one.name(), request.cores(), memory));
    }
}
