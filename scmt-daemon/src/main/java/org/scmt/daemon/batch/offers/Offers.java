package org.scmt.daemon.batch.offers;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.batch.jobs.BatchJob;
import org.scmt.daemon.batch.jobs.Framework;
import org.scmt.daemon.batch.jobs.Jobs;
import org.scmt.daemon.batch.slurm.Portion;
import org.scmt.invoked.Refusal;

/**
 * The frameworks' demands and open offers. They are only in memory, and each expires, so a silent framework holds
 * nothing. An offer becomes jobs under this lock, so a {@link Standing} counts its cores exactly once.
 */
public final class Offers {
    /** Of an offer, and of a demand. */
    public static final Duration LIFETIME = Duration.ofSeconds(10);
    /** How long a node is not offered to a framework that did not take it, unless that says otherwise. */
    public static final Duration REFUSAL = Duration.ofSeconds(5);

    private final Jobs jobs;
    private final Runnable changed;
    private final Map<Integer, Heard> demands = new LinkedHashMap<>();
    private final Map<String, Offer> open = new LinkedHashMap<>();
    private final Map<RefusedNode, Deadline> refusals = new HashMap<>();

    private record Heard(Demand demand, Deadline expires) {}

    private record RefusedNode(int framework, String node) {}

    /**
     * What the frameworks want and have at one moment.
     *
     * @param unmet the demands, less the open offers and the refused nodes; the one that has waited longest is first
     * @param tasks those that have not ended
     */
    public record Standing(List<Demand> unmet, List<Offer> offers, List<BatchJob> tasks) {}

    /** The scheduler's decision to offer room for one task. */
    public record Grant(Framework framework, Portion portion) {}

    public Offers(Jobs jobs, Runnable changed) {
        this.jobs = jobs;
        this.changed = changed;
    }

    /** Replaces the framework's earlier demand. */
    public synchronized void want(Demand demand) {
        expire();
        Heard before = demands.put(demand.framework().id(), new Heard(demand, Deadline.after(LIFETIME)));
        if (demand.tasks() > 0 && (before == null || !before.demand().equals(demand))) {
            changed.run();
        }
    }

    /** Empty if the framework is silent. */
    public synchronized Optional<Demand> demandOf(Framework framework) {
        expire();
        return Optional.ofNullable(demands.get(framework.id())).map(Heard::demand);
    }

    /** The demand that no offer meets yet, if there is any. */
    public synchronized Optional<Demand> unmetOf(Framework framework) {
        int offered = madeTo(framework).stream().mapToInt(Offer::tasks).sum();
        List<String> refused = refusals.keySet().stream()
                .filter(refusal -> refusal.framework() == framework.id())
                .map(RefusedNode::node)
                .toList();
        return demandOf(framework)
                .map(demand -> demand.less(offered).without(refused))
                .filter(rest -> rest.tasks() > 0);
    }

    public synchronized List<Offer> madeTo(Framework framework) {
        expire();
        return open.values().stream()
                .filter(offer -> offer.framework().id() == framework.id())
                .toList();
    }

    /** Whether no framework wants or holds anything. */
    public synchronized boolean areIdle() {
        expire();
        return open.isEmpty()
                && demands.values().stream().allMatch(heard -> heard.demand().tasks() == 0);
    }

    public synchronized Standing standing() {
        expire();
        List<Demand> unmet = List.copyOf(demands.values()).stream()
                .flatMap(heard -> unmetOf(heard.demand().framework()).stream())
                .toList();
        return new Standing(
                unmet,
                List.copyOf(open.values()),
                jobs.open().stream().filter(BatchJob::isTask).toList());
    }

    /** Makes one offer for each framework and node. It leaves out what was withdrawn or refused since the standing. */
    public synchronized void make(List<Grant> grants) {
        Map<Grant, Integer> counts = new LinkedHashMap<>();
        grants.forEach(grant -> counts.merge(grant, 1, Integer::sum));
        counts.forEach((grant, tasks) -> {
            Framework framework = grant.framework();
            if (demandOf(framework)
                            .filter(demand -> demand.framework().equals(framework))
                            .isPresent()
                    && !refusals.containsKey(
                            new RefusedNode(framework.id(), grant.portion().node()))) {
                String id = UUID.randomUUID().toString();
                open.put(id, new Offer(id, framework, grant.portion(), tasks, Deadline.after(LIFETIME)));
                // It goes to the back, so that frameworks with equal shares take turns.
                demands.put(framework.id(), requireNonNull(demands.remove(framework.id())));
            }
        });
    }

    /** Stores the tasks that are made from the offer, and frees the rest of it. If they are refused, it stays open. */
    public synchronized List<BatchJob> accept(
            Framework framework, String id, Function<Offer, List<Jobs.NewJob>> tasks) {
        List<BatchJob> added = jobs.addAll(tasks.apply(get(framework, id)));
        open.remove(id);
        demands.computeIfPresent(
                framework.id(), (same, heard) -> new Heard(heard.demand().less(added.size()), heard.expires()));
        return added;
    }

    public synchronized void decline(Framework framework, String id, Duration refusal) {
        refuse(get(framework, id), refusal);
        changed.run();
    }

    /** Forgets all about a framework that has restarted, or is removed. */
    public synchronized void withdraw(Framework framework) {
        madeTo(framework).forEach(offer -> open.remove(offer.id()));
        demands.remove(framework.id());
        refusals.keySet().removeIf(refusal -> refusal.framework() == framework.id());
    }

    private Offer get(Framework framework, String id) {
        return madeTo(framework).stream()
                .filter(offer -> offer.id().equals(id))
                .findAny()
                .orElseThrow(() -> new Refusal(
                        Refusal.Code.GONE,
                        framework.fullName() + " has no offer " + Text.quote(id)
                                + ". An offer takes one answer, within " + LIFETIME.toSeconds()
                                + " seconds. Poll for a new one."));
    }

    private void refuse(Offer offer, Duration time) {
        open.remove(offer.id());
        refusals.put(new RefusedNode(offer.framework().id(), offer.forOneTask().node()), Deadline.after(time));
    }

    private void expire() {
        open.values().stream()
                .filter(offer -> offer.expires().hasPassed())
                .toList()
                .forEach(offer -> refuse(offer, REFUSAL));
        demands.values().removeIf(heard -> heard.expires().hasPassed());
        refusals.values().removeIf(Deadline::hasPassed);
    }
}
