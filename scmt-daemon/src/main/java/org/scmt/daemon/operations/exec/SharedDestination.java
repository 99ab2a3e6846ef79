package org.scmt.daemon.operations.exec;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.remote.shell.CommandShells;
import org.scmt.daemon.remote.shell.Result;
import org.scmt.daemon.remote.shell.Scripts;

/** Picks one host to write a copy for all hosts whose destination is the same path in the shared folder. */
public record SharedDestination(Scripts scripts, Path shared) {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    public List<RunRequest.Target> writers(List<RunRequest.Target> targets, String account, String destination) {
        if (targets.size() == 1) {
            return targets;
        }
        List<Optional<String>> places = Timers.inParallel(targets, target -> sharedPlace(target, account, destination));
        Map<String, List<RunRequest.Target>> byPlace = new LinkedHashMap<>();
        for (int at = 0; at < targets.size(); at++) {
            RunRequest.Target target = targets.get(at);
            byPlace.computeIfAbsent(places.get(at).orElse(target.name()), first -> new ArrayList<>())
                    .add(target);
        }
        return byPlace.values().stream()
                .map(same -> new RunRequest.Target(
                        same.get(0).name(),
                        same.get(0).shells(),
                        same.get(0).peer(),
                        same.stream().skip(1).map(RunRequest.Target::name).toList()))
                .toList();
    }

    /** A host that cannot resolve the path copies for itself, and so reports its own error. */
    private Optional<String> sharedPlace(RunRequest.Target target, String account, String destination) {
        try {
            CommandShells shells = target.shells().get().orElse(null);
            return shells == null
                    ? Optional.empty()
                    : Optional.of(shells.run(account, Scripts.bash(scripts.receive(), "resolve", destination), TIMEOUT))
                            .filter(Result::passed)
                            .map(result -> result.output().strip())
                            .filter(place -> (place + "/").startsWith(shared + "/"));
        } catch (IOException | IllegalStateException e) {
            return Optional.empty();
        }
    }
}
