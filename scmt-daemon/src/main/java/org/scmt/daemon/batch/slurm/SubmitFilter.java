package org.scmt.daemon.batch.slurm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The files through which the daemon and job_submit.lua, in Slurm's controller, coordinate plain jobs. */
public final class SubmitFilter {
    private final Path state;
    private final Path limitsFile;
    private final Path takeTurnsFile;
    private String limits = "";
    private List<Long> changes = List.of();

    public SubmitFilter(Path root) {
        state = root.resolve("var/lib/slurm/slurmctld");
        limitsFile = state.resolve("scmt-limits");
        // systemd removes this folder when the daemon ends.
        takeTurnsFile = root.resolve("run/scmtd/jobs-take-turns");
    }

    /** Zero stands for no limit. */
    public void limit(Duration defaultTime, Duration maxTime, int maxCores) throws IOException {
        String line = SlurmUnits.minutes(defaultTime) + " " + SlurmUnits.minutes(maxTime) + " " + maxCores + "\n";
        if (Files.isDirectory(state) && !(line.equals(limits) && Files.exists(limitsFile))) {
            Files.writeString(limitsFile, line);
            limits = line;
        }
    }

    /** Whether a new plain job is postponed until it is given its turn. */
    public void takeTurns(boolean wanted) throws IOException {
        if (!wanted) {
            Files.deleteIfExists(takeTurnsFile);
        } else if (!Files.exists(takeTurnsFile)) {
            Files.createFile(takeTurnsFile);
        }
    }

    /** Whether a job has been submitted, or the nodes have changed, since the last call. */
    public boolean hasNews() {
        List<Long> before = changes;
        changes = Stream.of("scmt-submitted", "scmt-nodes")
                .map(name -> state.resolve(name).toFile().lastModified())
                .toList();
        return !changes.equals(before);
    }
}
