package org.scmt.daemon.batch.slurm;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.scmt.api.base.Text;

/** What a job needs of the nodes, in sbatch's terms. A 0 leaves that to Slurm. */
public record ResourceRequest(int tasks, int coresPerTask, Spread spread, Memory memory, Where where) {
    public record Spread(int minNodes, int maxNodes, int tasksPerNode, boolean exclusive) {
        public static final Spread ANY = new Spread(0, 0, 0, false);
    }

    /** In MiB. A job that sets neither gets its cores' share of the node's memory. */
    public record Memory(int perNode, int perCore) {
        public static final Memory SHARE = new Memory(0, 0);
    }

    /**
     * The nodes that the job may use.
     *
     * @param features as for --constraint, or empty
     */
    public record Where(String features, List<String> required, List<String> excluded) {
        public static final Where ANY = new Where("", List.of(), List.of());

        /** An expression with brackets or counts is left for Slurm to evaluate. */
        boolean allows(SlurmNode node) {
            return !excluded.contains(node.name())
                    && (!features.matches("[\\w&|,-]+")
                            || Stream.of(features.split("\\|", -1))
                                    .anyMatch(all -> node.features().containsAll(List.of(all.split("[&,]", -1)))));
        }
    }

    public static ResourceRequest ofTasks(int tasks) {
        return new ResourceRequest(tasks, 1, Spread.ANY, Memory.SHARE, Where.ANY);
    }

    /** One process, with that memory in MiB, or with its cores' share for 0. */
    public static ResourceRequest ofOneTask(int cores, int memory) {
        return new ResourceRequest(1, cores, Spread.ANY, new Memory(memory, 0), Where.ANY);
    }

    public int cores() {
        return tasks * coresPerTask;
    }

    public boolean allows(SlurmNode node) {
        return where.allows(node);
    }

    public ResourceRequest with(Memory other) {
        return new ResourceRequest(tasks, coresPerTask, spread, other, where);
    }

    public ResourceRequest without(Collection<String> nodes) {
        List<String> excluded = Stream.concat(where.excluded().stream(), nodes.stream())
                .distinct()
                .sorted()
                .toList();
        return new ResourceRequest(
                tasks, coresPerTask, spread, memory, new Where(where.features(), where.required(), excluded));
    }

    /** Such as "6 cores on 2 nodes, with 100 MiB on each node". */
    public String inWords() {
        return Text.count(cores(), "core")
                + (coresPerTask > 1 && tasks > 1 ? " in sets of " + coresPerTask : "")
                + (spread.minNodes() > 0 ? " on " + Text.count(spread.minNodes(), "node") : "")
                + (coresPerTask > 1 && tasks == 1 && spread.minNodes() == 0 ? " on one node" : "")
                + (spread.exclusive() ? ", alone there" : "")
                + (memory.perNode() > 0
                        ? ", with " + memory.perNode() + (tasks > 1 ? " MiB on each node" : " MiB")
                        : "");
    }

    List<String> asFlags() {
        List<String> flags = new ArrayList<>(List.of("--ntasks=" + tasks));
        BiConsumer<Boolean, String> add = (given, flag) -> flags.addAll(given ? List.of(flag) : List.of());
        add.accept(coresPerTask > 1, "--cpus-per-task=" + coresPerTask);
        add.accept(spread.minNodes() > 0, "--nodes=" + spread.minNodes() + "-" + spread.maxNodes());
        add.accept(spread.tasksPerNode() > 0, "--ntasks-per-node=" + spread.tasksPerNode());
        add.accept(spread.exclusive(), "--exclusive");
        add.accept(memory.perNode() > 0, "--mem=" + memory.perNode());
        add.accept(memory.perCore() > 0, "--mem-per-cpu=" + memory.perCore());
        add.accept(!where.features().isEmpty(), "--constraint=" + where.features());
        add.accept(!where.required().isEmpty(), "--nodelist=" + String.join(",", where.required()));
        add.accept(!where.excluded().isEmpty(), "--exclude=" + String.join(",", where.excluded()));
        return flags;
    }
}
