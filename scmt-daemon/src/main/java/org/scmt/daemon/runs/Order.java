package org.scmt.daemon.runs;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.scmt.daemon.shell.CommandShells;

/**
 * What to run, checked.
 *
 * @param account as {@link CommandShells#start} takes it
 * @param timeLimit for each node, from its own start
 */
public record Order(
        List<Target> targets,
        String account,
        List<String> words,
        boolean input,
        int fanOut,
        Optional<Duration> timeLimit) {
    /** The shells are looked up when the node's turn comes. There are none while it is out of reach. */
    public record Target(String name, Supplier<Optional<CommandShells>> shells) {}
}
