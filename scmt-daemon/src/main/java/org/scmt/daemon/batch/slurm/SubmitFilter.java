package org.scmt.daemon.batch.slurm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The files through which the daemon and job_submit.lua, in Slurm's controller, coordinate plain jobs. */
public final class SubmitFilter {
    private static final Path STATE = Path.of("/var/lib/slurm/slurmctld");
    private static final Path LIMITS = STATE.resolve("scmt-limits");

    /** systemd removes this file's folder when the daemon stops. */
    private static final Path TAKE_TURNS = Path.of("/run/scmtd/jobs-take-turns");

    private String limits = "";
    private List<Long> changes = List.of();

    /** Zero stands for no limit. */
    public void limit(Duration defaultTime, Duration maxTime, int maxCores) throws IOException {
        String line = SlurmUnits.minutes(defaultTime) + " " + SlurmUnits.minutes(maxTime) + " " + maxCores + "\n";
        if (Files.isDirectory(STATE) && !(line.equals(limits) && Files.exists(LIMITS))) {
            Files.writeString(LIMITS, line);
            limits = line;
        }
    }

    /** Whether a new plain job is postponed until it is given its turn. */
    public void takeTurns(boolean wanted) throws IOException {
        if (!wanted) {
            Files.deleteIfExists(TAKE_TURNS);
        } else if (!Files.exists(TAKE_TURNS)) {
            Files.createFile(TAKE_TURNS);
        }
    }

    /** Whether a job has been submitted, or the nodes have changed, since the last call. */
    public boolean hasNews() {
        List<Long> before = changes;
        changes = Stream.of("scmt-submitted", "scmt-nodes")
                .map(name -> STATE.resolve(name).toFile().lastModified())
                .toList();
        return !changes.equals(before);
    }
}
