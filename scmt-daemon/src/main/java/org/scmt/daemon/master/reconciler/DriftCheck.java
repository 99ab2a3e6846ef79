package org.scmt.daemon.master.reconciler;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.common.Poll;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.Node;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.remote.shell.CommandShells;
import org.scmt.daemon.remote.shell.Result;
import org.scmt.daemon.remote.shell.Shells;

/**
 * Asks the nodes whether they still are as the declared steps left them. It is a command and not a step, because a
 * command needs no new shell and no disk sync, and every apply runs it.
 */
public record DriftCheck(ShellLookup shells, Function<Host, Optional<CommandShells>> commands) {
    public static final String PACKAGES_STEP = "10-packages.sh";

    private static final Duration TIMEOUT = Duration.ofMinutes(1);
    private static final Duration WAIT_FOR_LINK = Duration.ofSeconds(20);

    public sealed interface Report {
        Host host();
    }

    /** The step is the one that mends it. */
    public record Drift(Host host, String step, String problem) implements Report {}

    public record Unchecked(Host host, String reason) implements Report {}

    /** Leaves out the nodes on which the steps have not passed yet. */
    public List<Report> run(ClusterState state) {
        StepOwner owner = state.catalog().plugin(StepOwner.DECLARED);
        List<Node> nodes = state.nodes().stream()
                .filter(node -> state.wants(owner, node.host())
                        && state.ledgerOf(node.host()).hasPassed(owner.name()))
                .toList();
        return Timers.inParallel(nodes, this::reportsOn).stream()
                .flatMap(List::stream)
                .toList();
    }

    private List<Report> reportsOn(Node node) {
        Host host = node.host();
        // Just after the daemon's start, a node that is up has no link yet.
        Poll.until(
                Duration.ofMillis(200),
                Deadline.after(WAIT_FOR_LINK),
                () -> !node.up() || commands.apply(host).isPresent());
        ShellLookup.Access access = shells.to(host).orElse(null);
        CommandShells command = commands.apply(host).orElse(null);
        if (!node.up() || access == null || command == null) {
            return List.of(new Unchecked(host, "it is unreachable"));
        }
        Path work = access.shells().workDirectory(Shells.NODE);
        try {
            Result result = command.run(
                    List.of(
                            "bash",
                            StepRunner.folderOf(StepOwner.DECLARED, work)
                                    .resolve("helpers/drift.sh")
                                    .toString(),
                            StepRunner.libraryIn(work).toString(),
                            access.shells().stateDirectory(StepOwner.DECLARED).toString()),
                    TIMEOUT);
            return !result.passed()
                    ? List.of(new Unchecked(host, result.lastLine()))
                    : result.output()
                            .lines()
                            .map(line -> line.split("\t", 2))
                            .filter(parts -> parts.length == 2)
                            .<Report>map(parts -> new Drift(host, parts[0], Text.line(parts[1], 800)))
                            .toList();
        } catch (IOException e) {
            return List.of(new Unchecked(host, String.valueOf(e.getMessage())));
        }
    }
}
