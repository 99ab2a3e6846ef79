package org.scmt.daemon.master.planner;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.scmt.daemon.base.common.Digest;
import org.scmt.daemon.base.folders.FolderFile;
import org.scmt.daemon.master.declarations.Declarations;
import org.scmt.daemon.master.ledger.HostLedger;
import org.scmt.daemon.master.ledger.Outcome;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.steps.Inputs;
import org.scmt.daemon.master.steps.Step;

/** Compares a group's steps with the ledger. A step is pending until it has passed with its current inputs. */
public final class PendingSteps {
    /** The step library uses these variables, so they are inputs even of a step that does not name them. */
    private static final Set<String> ALWAYS =
            Set.of("SCMT_MASTER_IP", "SCMT_NETWORK", "SCMT_NODE_NAME", "SCMT_NODE_IP");

    private final ClusterState state;
    private final HostLists hostLists;
    private final Map<StepGroup.Key, Entry> earlier;
    private final Map<StepGroup.Key, Entry> current = new HashMap<>();
    private final Map<String, List<String>> listDigests = new HashMap<>();

    private record Entry(StepGroup group, HostLedger ledger, List<String> lists, List<Task.PendingStep> pending) {}

    /** Reuses the last plan's digests. They are most of a plan's cost, and few nodes change between two plans. */
    public PendingSteps(ClusterState state, HostLists hostLists, @Nullable PendingSteps last) {
        this.state = state;
        this.hostLists = hostLists;
        this.earlier = last != null && common(last.state).equals(common(state)) ? last.current : Map.of();
    }

    private static List<Object> common(ClusterState state) {
        return List.of(
                state.settings(),
                state.keys(),
                state.catalog(),
                state.installs(),
                state.declarations(),
                state.netboot().isInUse(),
                state.exports());
    }

    ClusterState state() {
        return state;
    }

    HostLists hostLists() {
        return hostLists;
    }

    List<Task.PendingStep> pendingIn(StepGroup group) {
        if (group.steps().isEmpty()) {
            return List.of();
        }
        HostLedger ledger = state.ledgerOf(group.host());
        List<String> lists = group.trigger().followedList().isEmpty() ? List.of() : digestsOfLists(group.owner());
        Entry known = earlier.get(group.key());
        if (known == null || !known.equals(new Entry(group, ledger, lists, known.pending()))) {
            known = new Entry(group, ledger, lists, compare(group));
        }
        current.put(group.key(), known);
        return known.pending();
    }

    private List<String> digestsOfLists(StepOwner owner) {
        return listDigests.computeIfAbsent(
                owner.name(),
                name -> hostLists.lists(owner).values().stream()
                        .map(FolderFile::digest)
                        .toList());
    }

    private List<Task.PendingStep> compare(StepGroup group) {
        Map<String, String> variables = Variables.of(state, group);
        List<Task.PendingStep> pending = new ArrayList<>();
        for (Step step : group.steps()) {
            Map<String, String> values = valuesNamedBy(step, group, variables);
            Map<String, String> withLists = new TreeMap<>(values);
            withLists.putAll(listsNamedBy(step, group));
            String digest = digest(step, withLists);
            Outcome last = state.ledgerOf(group.host()).outcomes().get(group.idOf(step));
            if (last == null || last.exit() != 0 || !last.digest().equals(digest)) {
                values.keySet().removeIf(Variables::differsByNode);
                pending.add(new Task.PendingStep(step, digest, digest(step, values)));
            }
        }
        return pending;
    }

    /** Returns the step's outcome, if it has run with exactly these inputs. */
    Optional<Outcome> outcome(StepGroup group, Task.PendingStep due) {
        return Optional.ofNullable(state.ledgerOf(group.host()).outcomes().get(group.idOf(due.step())))
                .filter(outcome -> outcome.digest().equals(due.digest()));
    }

    private Map<String, String> valuesNamedBy(Step step, StepGroup group, Map<String, String> variables) {
        Inputs inputs = step.inputs();
        Map<String, String> values = new TreeMap<>(variables);
        values.keySet().removeIf(name -> !ALWAYS.contains(name) && !inputs.names(name));
        for (String required : state.catalog().requirements(group.owner().name())) {
            if (inputs.names(Variables.folderOf(required))) {
                values.put(
                        required, state.catalog().get(required).steps().folder().digest());
            }
        }
        // Master steps write the exports, and must not trigger themselves.
        if (group.runsOnNode()) {
            inputs.exports()
                    .forEach(start -> state.exportsOf(group.owner())
                            .startingWith(start)
                            .forEach((path, file) -> values.put("export/" + path, file.digest())));
        }
        state.declaredFor(group).startingWith(Declarations.LIST_PREFIX).forEach((variable, list) -> {
            if (inputs.names(variable)) {
                values.put(variable, list.digest());
            }
        });
        return values;
    }

    private Map<String, String> listsNamedBy(Step step, StepGroup group) {
        Map<String, String> lists = new HashMap<>();
        group.trigger()
                .followedList()
                .ifPresent(followed -> hostLists.lists(group.owner()).forEach((name, list) -> {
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
