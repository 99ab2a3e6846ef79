package org.scmt.daemon.batch.scheduler;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.scmt.daemon.batch.jobs.Framework;
import org.scmt.daemon.batch.offers.Demand;
import org.scmt.daemon.batch.slurm.Portion;

/**
 * Puts the frameworks' next tasks in order: by priority, and then by dominant resource fairness. A framework's dominant
 * share is its part of the cores or of the memory, whichever is larger. The lowest share for its weight goes first.
 */
final class DominantShares {
    private static final Comparator<Turn> ORDER = Comparator.<Turn>comparingInt(
                    turn -> -turn.request().framework().terms().priority())
            .thenComparingDouble(Turn::weightedShare);

    private final FreeResources free;
    private final Map<Integer, Held> held = new HashMap<>();

    private record Held(long cores, long memory) {
        Held plus(Held other) {
            return new Held(cores + other.cores, memory + other.memory);
        }
    }

    /** One more task, with the share that its framework has once its earlier turns are served. */
    private record Turn(CoreRequest.OfFramework request, double weightedShare) {}

    DominantShares(FreeResources free) {
        this.free = free;
    }

    void add(int framework, Portion portion) {
        held.merge(framework, new Held(portion.cores(), portion.memory()), Held::plus);
    }

    /** On a tie, the earlier demand wins. */
    Stream<CoreRequest> inOrder(List<Demand> demands) {
        return demands.stream().flatMap(this::turnsOf).sorted(ORDER).map(Turn::request);
    }

    /** There is one turn more than could fit, so that the scheduler sees that the framework still waits. */
    private Stream<Turn> turnsOf(Demand demand) {
        Framework framework = demand.framework();
        CoreRequest.OfFramework request = new CoreRequest.OfFramework(framework, demand.each());
        Held now = held.getOrDefault(framework.id(), new Held(0, 0));
        int memory = demand.each().memory().perNode();
        return LongStream.range(0, Math.min(demand.tasks(), free.free() / request.cores() + 1))
                .mapToDouble(earlier ->
                        free.dominantShare(now.cores() + earlier * request.cores(), now.memory() + earlier * memory))
                .mapToObj(share -> new Turn(request, share / framework.terms().weight()));
    }
}
