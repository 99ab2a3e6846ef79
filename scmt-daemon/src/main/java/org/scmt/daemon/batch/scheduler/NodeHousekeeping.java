package org.scmt.daemon.batch.scheduler;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.batch.jobs.BatchJob;
import org.scmt.daemon.batch.jobs.Jobs;
import org.scmt.daemon.batch.jobs.Queues;
import org.scmt.daemon.batch.jobs.SlurmName;
import org.scmt.daemon.batch.jobs.Sweep;
import org.scmt.daemon.batch.jobs.Sweeps;
import org.scmt.daemon.batch.slurm.Allocation;
import org.scmt.daemon.master.planner.Node;
import org.scmt.daemon.master.reconciler.CommandShellLookup;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.remote.shell.CommandShells;
import org.scmt.daemon.remote.shell.Scripts;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Does background work on the nodes for jobs and sweeps. It never blocks the queues. */
public final class NodeHousekeeping implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(NodeHousekeeping.class);
    private static final Duration LIMIT = Duration.ofMinutes(1);

    private final Reconciler reconciler;
    private final CommandShellLookup commandShells;
    private final Scripts scripts;
    private final ExecutorService threads = Timers.pool("job-chores", 4);
    private final Map<Long, Integer> nicenesses = new HashMap<>();
    private final Set<Integer> needsCleanUp = new HashSet<>();

    public NodeHousekeeping(Reconciler reconciler, CommandShellLookup commandShells, Scripts scripts) {
        this.reconciler = reconciler;
        this.commandShells = commandShells;
        this.scripts = scripts;
    }

    /** Raises the nice value of long-running jobs. */
    void age(List<Allocation> ours, Jobs jobs, Queues queues) {
        Map<Long, Allocation> running = ours.stream()
                .filter(Allocation::hasStarted)
                .collect(Collectors.toMap(Allocation::id, one -> one, (first, second) -> first));
        nicenesses.keySet().retainAll(running.keySet());
        for (BatchJob job : jobs.open()) {
            Instant started = job.run().started();
            Allocation allocation = running.get(job.run().slurmId());
            if (started != null && allocation != null) {
                int niceness = queues.termsOf(job.info().queue()).nicenessAt(Duration.between(started, Instant.now()));
                if (niceness > nicenesses.getOrDefault(allocation.id(), 0)) {
                    nicenesses.put(allocation.id(), niceness);
                    List<String> renice =
                            Scripts.bash(scripts.renice(), Long.toString(allocation.id()), Integer.toString(niceness));
                    run(allocation.nodes()::contains, CommandShells.ROOT, renice);
                }
            }
        }
    }

    /** Deletes the working folders of each sweep that has ended, once its workers have gone too. */
    void tidy(List<Allocation> ours, Sweeps sweeps) {
        Set<String> working = ours.stream().map(Allocation::name).collect(Collectors.toSet());
        for (Sweep sweep : sweeps.all()) {
            if (sweeps.isLive(sweep)) {
                needsCleanUp.add(sweep.id());
            } else if (sweep.isOver() && !working.contains(SlurmName.of(sweep)) && needsCleanUp.remove(sweep.id())) {
                List<String> tidy = Scripts.bash(scripts.sweepTidy(), Integer.toString(sweep.id()));
                // The sweep may be resumed while the cleanup waits.
                run(node -> !sweeps.isLive(sweeps.get(sweep.id())), sweep.info().user(), tidy);
            }
        }
    }

    private void run(Predicate<String> chosen, String account, List<String> words) {
        reconciler.state().nodes().stream()
                .map(Node::host)
                .filter(host -> chosen.test(host.name()))
                .forEach(host -> threads.execute(() -> {
                    try {
                        CommandShells shells = commandShells.on(host).orElse(null);
                        if (shells != null && chosen.test(host.name())) {
                            shells.run(account, words, LIMIT);
                        }
                    } catch (IOException e) {
                        LOG.warn("A helper command for a job failed on {}: {}", host.name(), e.getMessage());
                    }
                }));
    }

    @Override
    public void close() {
        threads.shutdown();
    }
}
