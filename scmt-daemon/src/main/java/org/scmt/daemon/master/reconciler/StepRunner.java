package org.scmt.daemon.master.reconciler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.codec.digest.Sha2Crypt;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.folders.Folder;
import org.scmt.daemon.master.declarations.Declarations;
import org.scmt.daemon.master.ledger.Announcement;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.HostLists;
import org.scmt.daemon.master.planner.StepGroup;
import org.scmt.daemon.master.planner.Variables;
import org.scmt.daemon.master.plugins.Catalog;
import org.scmt.daemon.master.plugins.Secrets;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.steps.Step;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.daemon.remote.shell.Result;
import org.scmt.daemon.remote.shell.Shell;
import org.scmt.daemon.remote.shell.Shells;

/** Runs one step on its host. It first sends the files that the step needs, and passes their paths to it. */
record StepRunner(ClusterState state, HostLists hostLists, StepGroup group, Shells shells, String lane) {
    private static final Set<Integer> KILLED_BY_TIMEOUT = Set.of(124, 137);

    private record Delivery(Path directory, Folder folder, boolean secret) {}

    Result run(Step step, int attempt) throws IOException {
        return run(step, attempt, Map.of());
    }

    Result run(Step step, int attempt, Map<String, String> moreVariables) throws IOException {
        Shell shell = shells.lane(lane);
        Duration usualLimit = state.settings().steps().timeLimit();
        for (Delivery delivery : deliveries(shell.work())) {
            Result sent = shell.sync(delivery.directory(), delivery.folder(), delivery.secret(), usualLimit);
            if (!sent.passed()) {
                return new Result(
                        1,
                        sent.output() + "Could not write " + delivery.directory()
                                + ". Is the disk full, or read-only?\n");
            }
        }
        Duration limit = step.timeLimit().orElse(usualLimit);
        Deadline deadline = Deadline.after(limit);
        Path script = folderOf(group.owner().name(), shell.work()).resolve(step.path());
        Map<String, String> variables = variables(shell.work(), attempt);
        variables.putAll(moreVariables);
        Secrets secrets = state.secrets().with(variables.getOrDefault(Variables.CONSOLE_PASSWORD, ""));
        if (!step.inputs().names(Variables.CONSOLE_PASSWORD)) {
            variables.remove(Variables.CONSOLE_PASSWORD);
        }
        if (variables.containsKey(Variables.CONSOLE_PASSWORD)) {
            // The salt marks the password as ours, so that a step can tell it from one that the owner sets later.
            String salt = "$6$scmt" + group.host().mac().replace(":", "");
            variables.put(
                    "SCMT_CONSOLE_HASH",
                    Sha2Crypt.sha512Crypt(
                            variables.get(Variables.CONSOLE_PASSWORD).getBytes(UTF_8), salt));
        }
        Result said = shell.run(script, step.needsBash(), stateDirectory(), variables, limit);
        Result result = new Result(said.exit(), secrets.hideIn(said.output()));
        return deadline.hasPassed() && KILLED_BY_TIMEOUT.contains(result.exit())
                ? new Result(
                        result.exit(),
                        result.output() + "\nStopped at its time limit of " + limit.toSeconds()
                                + " s. A line '# time-limit: SECONDS' in the step changes that.\n")
                : result;
    }

    private List<Delivery> deliveries(Path work) {
        Catalog catalog = state.catalog();
        List<Delivery> deliveries = new ArrayList<>();
        deliveries.add(new Delivery(work.resolve("lib"), catalog.library(), false));
        deliveries.add(new Delivery(work.resolve("lists"), hostLists.sharedLists(), false));
        if (hasMembers()) {
            deliveries.add(new Delivery(
                    membersOf(work),
                    Folder.of(Map.of(
                            HostLists.MEMBERS,
                            hostLists.membersOf(group.owner()).file())),
                    false));
        }
        catalog.withRequirements(List.of(group.owner()))
                .forEach(owner -> deliveries.add(
                        new Delivery(folderOf(owner.name(), work), owner.steps().folder(), false)));
        if (!group.host().isMaster()) {
            deliveries.add(new Delivery(stateDirectory().resolve("export"), state.exportsOf(group.owner()), true));
        }
        if (group.owner().isDeclared()) {
            // Only the node's own lane is cleaned when a file leaves the scope, so no other lane gets contents.
            Folder declared = state.declaredFor(group);
            deliveries.add(new Delivery(
                    work.resolve(StepOwner.DECLARED),
                    group.trigger().isInit() ? declared : Folder.of(declared.startingWith(Declarations.LIST_PREFIX)),
                    true));
        }
        return deliveries;
    }

    private Map<String, String> variables(Path work, int attempt) {
        Map<String, String> variables = new HashMap<>(Variables.of(state, group));
        variables.put("SCMT_LIB", libraryIn(work).toString());
        variables.put("SCMT_DIR", folderOf(group.owner().name(), work).toString());
        variables.put("SCMT_STATE_DIR", stateDirectory().toString());
        variables.put("SCMT_NOW", Long.toString(Instant.now().getEpochSecond()));
        variables.put("SCMT_ATTEMPT", Integer.toString(attempt));
        state.catalog()
                .requirements(group.owner().name())
                .forEach(name -> variables.put(
                        Variables.folderOf(name), folderOf(name, work).toString()));
        hostLists
                .sharedLists()
                .files()
                .keySet()
                .forEach(name ->
                        variables.put(name, work.resolve("lists").resolve(name).toString()));
        if (hasMembers()) {
            variables.put(
                    HostLists.MEMBERS,
                    membersOf(work).resolve(HostLists.MEMBERS).toString());
        }
        state.declaredFor(group)
                .startingWith(Declarations.LIST_PREFIX)
                .keySet()
                .forEach(name -> variables.put(
                        name, work.resolve(StepOwner.DECLARED).resolve(name).toString()));
        if (group.trigger() == Trigger.MASTER_REMOVENODE) {
            Announcement subject = requireNonNull(group.subject());
            variables.put("SCMT_REASON", Variables.reason(state, group.owner(), subject));
            variables.put("SCMT_WAITS_FOR_JOBS", Boolean.toString(Variables.waitsForJobs(state, subject)));
        }
        return variables;
    }

    private Path stateDirectory() {
        return shells.stateDirectory(group.owner().name());
    }

    private boolean hasMembers() {
        return !hostLists.membersOf(group.owner()).targets().isEmpty();
    }

    private Path membersOf(Path work) {
        return work.resolve("members").resolve(group.owner().name());
    }

    static Path libraryIn(Path work) {
        return work.resolve("lib/scmt.sh");
    }

    static Path folderOf(String owner, Path work) {
        return work.resolve("owners").resolve(owner);
    }
}
