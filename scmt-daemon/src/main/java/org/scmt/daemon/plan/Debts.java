package org.scmt.daemon.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.scmt.daemon.common.Digest;
import org.scmt.daemon.ledger.Outcome;
import org.scmt.daemon.steps.Inputs;
import org.scmt.daemon.steps.Step;

/** Compares a job's steps with the ledger. A step is owed unless it passed with the inputs that it has now. */
record Debts(World world, Roster roster) {
    /** The library uses these on a step's behalf, so they count whether it names them or not. */
    private static final Set<String> ALWAYS =
            Set.of("SCMT_MASTER_IP", "SCMT_NETWORK", "SCMT_NODE_NAME", "SCMT_NODE_IP");

    List<Task.Owed> owed(Job job) {

        Map<String, String> variables = Variables.of(world, job);
        List<Task.Owed> owed = new ArrayList<>();
        for (Step step : job.steps()) {
            Task.Owed due = new Task.Owed(step, digest(job, step, variables));
            if (outcome(job, due).filter(outcome -> outcome.exit() == 0).isEmpty()) {
                owed.add(due);
            }
        }
        return owed;
    }

    /** How the step ended, if it has run with these very inputs. */
    Optional<Outcome> outcome(Job job, Task.Owed due) {
        return Optional.ofNullable(world.page(job.host()).outcomes().get(job.idOf(due.step())))
                .filter(outcome -> outcome.digest().equals(due.digest()));
    }

    private String digest(Job job, Step step, Map<String, String> variables) {
        Inputs inputs = step.inputs();
        Map<String, String> values = new TreeMap<>(variables);
        values.keySet().removeIf(name -> !ALWAYS.contains(name) && !inputs.names(name));
        for (String required : world.catalog().requirements(job.owner().name())) {
            if (inputs.names(Variables.folderOf(required))) {
                values.put(
                        required, world.catalog().get(required).steps().folder().digest());
            }
        }
        job.trigger()
                .followedList()
                .ifPresent(followed -> roster.lists(job.owner()).forEach((name, list) -> {
                    if (name.equals(followed) || inputs.names(name)) {
                        values.put(name, list.digest());
                    }
                }));
        // Master steps write the exports, and must not set themselves off.
        if (job.runsOnNode()) {
            inputs.exports()
                    .forEach(start -> world.exportsOf(job.owner())
                            .startingWith(start)
                            .forEach((path, file) -> values.put("export/" + path, file.digest())));
        }
        List<String> parts = new ArrayList<>(List.of(inputs.digest()));
        values.forEach((name, value) -> parts.addAll(List.of(name, value)));
        return Digest.of(parts);
    }
}
