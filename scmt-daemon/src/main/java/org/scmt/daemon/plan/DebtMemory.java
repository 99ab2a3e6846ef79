package org.scmt.daemon.plan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.scmt.daemon.folders.FolderFile;
import org.scmt.daemon.ledger.Page;

/** What each job owed at the last plan. Digests are most of a plan's cost, and few nodes change between two plans. */
public final class DebtMemory {
    private List<Object> common = List.of();
    private Map<Job.Key, Entry> earlier = Map.of();
    private Map<Job.Key, Entry> current = new HashMap<>();

    private record Entry(Job job, Page page, List<String> lists, List<Task.Owed> owed) {}

    /** Begins a plan. Whatever it does not ask for is forgotten. */
    Function<Job, List<Task.Owed>> of(Debts debts) {
        World world = debts.world();
        List<Object> now = List.of(world.settings(), world.catalog(), world.installs(), world.exports());
        earlier = now.equals(common) ? current : Map.of();
        current = new HashMap<>();
        common = now;
        return job -> job.steps().isEmpty() ? List.of() : owed(job, debts);
    }

    private List<Task.Owed> owed(Job job, Debts debts) {
        Page page = debts.world().page(job.host());
        List<String> lists = job.trigger().followedList().isEmpty()
                ? List.of()
                : debts.roster().lists(job.owner()).values().stream()
                        .map(FolderFile::digest)
                        .toList();
        Entry known = earlier.get(job.key());
        if (known == null || !known.equals(new Entry(job, page, lists, known.owed()))) {
            known = new Entry(job, page, lists, debts.owed(job));
        }
        current.put(job.key(), known);
        return known.owed();
    }
}
