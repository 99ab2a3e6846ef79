package org.scmt.daemon.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.scmt.daemon.common.Digest;
import org.scmt.daemon.folders.FolderFile;
import org.scmt.daemon.ledger.Outcome;
import org.scmt.daemon.ledger.Page;
import org.scmt.daemon.plugins.Owner;
import org.scmt.daemon.steps.Inputs;
import org.scmt.daemon.steps.Step;

/** Compares a job's steps with the ledger. A step is owed unless it passed with the inputs that it has now. */
public final class Debts {
    /** The library uses these on a step's behalf, so they count whether it names them or not. */
    private static final Set<String> ALWAYS =
            Set.of("SCMT_MASTER_IP", "SCMT_NETWORK", "SCMT_NODE_NAME", "SCMT_NODE_IP");

    private final World world;
    private final Roster roster;
    private final Map<Job.Key, Entry> earlier;
    private final Map<Job.Key, Entry> current = new HashMap<>();
    private final Map<String, List<String>> listDigests = new HashMap<>();

    private record Entry(Job job, Page page, List<String> lists, List<Task.Owed> owed) {}

    /** Digests are most of a plan's cost, and few nodes change between two plans, so it builds on the last one's. */
    public Debts(World world, Roster roster, @Nullable Debts last) {
        this.world = world;
        this.roster = roster;
        this.earlier = last != null && common(last.world).equals(common(world)) ? last.current : Map.of();
    }

    private static List<Object> common(World world) {
        return List.of(world.settings(), world.keys(), world.catalog(), world.installs(), world.exports());
    }

    World world() {
        return world;
    }

    Roster roster() {
        return roster;
    }

    List<Task.Owed> owed(Job job) {
        if (job.steps().isEmpty()) {
            return List.of();
        }
        Page page = world.page(job.host());
        List<String> lists = job.trigger().followedList().isEmpty() ? List.of() : digestsOfLists(job.owner());
        Entry known = earlier.get(job.key());
        if (known == null || !known.equals(new Entry(job, page, lists, known.owed()))) {
            known = new Entry(job, page, lists, compare(job));
        }
        current.put(job.key(), known);
        return known.owed();
    }

    private List<String> digestsOfLists(Owner owner) {
        return listDigests.computeIfAbsent(
                owner.name(),
                name -> roster.lists(owner).values().stream()
                        .map(FolderFile::digest)
                        .toList());
    }

    private List<Task.Owed> compare(Job job) {
        Map<String, String> variables = Variables.of(world, job);
        List<Task.Owed> owed = new ArrayList<>();
        for (Step step : job.steps()) {
            Map<String, String> values = valuesNamedBy(step, job, variables);
            Map<String, String> withLists = new TreeMap<>(values);
            withLists.putAll(listsNamedBy(step, job));
            String digest = digest(step, withLists);
            Outcome last = world.page(job.host()).outcomes().get(job.idOf(step));
            if (last == null || last.exit() != 0 || !last.digest().equals(digest)) {
                values.keySet().removeIf(Variables::differsByNode);
                owed.add(new Task.Owed(step, digest, digest(step, values)));
            }
        }
        return owed;
    }

    /** How the step ended, if it has run with these very inputs. */
    Optional<Outcome> outcome(Job job, Task.Owed due) {
        return Optional.ofNullable(world.page(job.host()).outcomes().get(job.idOf(due.step())))
                .filter(outcome -> outcome.digest().equals(due.digest()));
    }

    private Map<String, String> valuesNamedBy(Step step, Job job, Map<String, String> variables) {
        Inputs inputs = step.inputs();
        Map<String, String> values = new TreeMap<>(variables);
        values.keySet().removeIf(name -> !ALWAYS.contains(name) && !inputs.names(name));
        for (String required : world.catalog().requirements(job.owner().name())) {
            if (inputs.names(Variables.folderOf(required))) {
                values.put(
                        required, world.catalog().get(required).steps().folder().digest());
            }
        }
        // Master steps write the exports, and must not set themselves off.
        if (job.runsOnNode()) {
            inputs.exports()
                    .forEach(start -> world.exportsOf(job.owner())
                            .startingWith(start)
                            .forEach((path, file) -> values.put("export/" + path, file.digest())));
        }
        return values;
    }

    private Map<String, String> listsNamedBy(Step step, Job job) {
        Map<String, String> lists = new HashMap<>();
        job.trigger()
                .followedList()
                .ifPresent(followed -> roster.lists(job.owner()).forEach((name, list) -> {
                    if (name.equals(followed) || step.inputs().names(name)) {
                        lists.put(name, list.digest());
                    }
                }));
        return lists;
    }

    private static String digest(Step step, Map<String, String> sortedValues) {
        List<String> parts = new ArrayList<>(List.of(step.inputs().digest()));
        sortedValues.forEach((name, value) -> parts.addAll(List.of(name, value)));
        return Digest.of(parts);
    }
}
