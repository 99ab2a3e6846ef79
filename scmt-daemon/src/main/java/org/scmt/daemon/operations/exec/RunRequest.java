package org.scmt.daemon.operations.exec;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.scmt.daemon.remote.relay.Peer;
import org.scmt.daemon.remote.shell.CommandShells;

/**
 * A validated request to run a command on hosts.
 *
 * @param account as {@link CommandShells#start} takes it
 * @param inputBytes an estimate, or 0 if the input is not to go through a chain
 * @param merge whether the output may go through the relay tree
 * @param timeLimit for each node, from its own start
 */
public record RunRequest(
        List<Target> targets,
        String account,
        List<String> words,
        boolean input,
        long inputBytes,
        boolean merge,
        int fanOut,
        Optional<Duration> timeLimit) {
    /**
     * A host to run on.
     *
     * @param shells looked up when its turn comes, and empty while it is unreachable
     * @param peer empty if it cannot be in a chain
     * @param alsoFor hosts for which it does the work, and which get its result
     */
    public record Target(
            String name,
            Supplier<Optional<CommandShells>> shells,
            Supplier<Optional<Peer>> peer,
            List<String> alsoFor) {
        public Target(String name, Supplier<Optional<CommandShells>> shells) {
            this(name, shells, Optional::empty, List.of());
        }
    }

    public List<String> hostNames() {
        return targets.stream()
                .flatMap(target -> Stream.concat(Stream.of(target.name()), target.alsoFor().stream()))
                .toList();
    }

    public RunRequest on(List<Target> others) {
        return new RunRequest(others, account, words, input, inputBytes, merge, fanOut, timeLimit);
    }
}
