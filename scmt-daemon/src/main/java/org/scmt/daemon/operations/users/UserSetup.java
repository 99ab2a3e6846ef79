package org.scmt.daemon.operations.users;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.scmt.api.base.Layout;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.master.reconciler.CommandShellLookup;
import org.scmt.daemon.master.reconciler.OnDemandSteps;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.daemon.master.users.FirstPasswords;
import org.scmt.daemon.master.users.LocalAccounts;
import org.scmt.daemon.master.users.User;
import org.scmt.daemon.master.users.Users;
import org.scmt.daemon.nodes.devices.Admission;
import org.scmt.daemon.nodes.links.Keyring;
import org.scmt.daemon.remote.shell.CommandShells;
import org.scmt.daemon.remote.shell.Scripts;
import org.scmt.daemon.rpc.access.Tokens;
import org.scmt.invoked.Refusal;

/** The checks before users are stored, and the tokens and first passwords that go with them. */
public record UserSetup(
        Users users,
        Tokens tokens,
        CommandShellLookup commandShells,
        Keyring keyring,
        OnDemandSteps steps,
        Admission admission,
        Reconciler reconciler,
        Layout layout,
        Scripts scripts) {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final List<String> LIST_ACCOUNTS = List.of("cat", "/etc/passwd", "/etc/group");

    /** Gives the users their tokens and first passwords, and then lets the caller store them. Returns notes for the admin. */
    public List<String> admit(List<User> added, Runnable store) {
        requireSafeMaster();
        boolean neededApproval = admission.needsApproval();
        added.forEach(
                user -> tokens.ensureFor(user.name(), handOver("user-tokens").resolve(user.name())));
        List<String> notes = new ArrayList<>(giveFirstPasswords(added));
        store.run();
        if (admission.needsApproval() && !neededApproval) {
            notes.add("Now that the cluster has users, a new board or card waits for 'scmt approve MAC'. "
                    + "To let several in: scmt approve --any --for 30m");
        }
        return notes;
    }

    private void requireSafeMaster() {
        List<String> objections = steps.ask(reconciler.state().master(), Trigger.MASTER_ADDUSER, Map.of());
        if (!objections.isEmpty()) {
            throw Refusal.badInput("Nobody was added.\n" + String.join("\n", objections));
        }
    }

    private List<String> giveFirstPasswords(List<User> added) {
        try {
            return new FirstPasswords(scripts.passwordLogins(), handOver("user-passwords")).give(added);
        } catch (IOException e) {
            throw Refusal.failed("Nobody was added, as their first passwords could not be made: " + e.getMessage());
        }
    }

    /** Where a secret waits for the step that gives it to its user. */
    private Path handOver(String folder) {
        return layout.data().resolve("state").resolve(StepOwner.CORE).resolve(folder);
    }

    public Optional<String> clashOf(String name, List<LocalAccounts> hosts) {
        List<String> holders = hosts.stream()
                .filter(host -> host.names().contains(name))
                .map(LocalAccounts::host)
                .toList();
        if (!holders.isEmpty()) {
            return Optional.of(name + " is an account or a group of " + NodeSets.fold(holders) + ".");
        }
        return keyring.credentials().stream().anyMatch(login -> login.user().equals(name))
                ? Optional.of(name + " is a board's own login in credentials.yaml.")
                : Optional.empty();
    }

    /** A node that does not answer is checked by its own step, later. */
    public List<LocalAccounts> localAccounts() {
        ClusterStatus status = reconciler.status();
        Map<String, CommandShells> hosts = new HashMap<>(Map.of(Host.MASTER, commandShells.onMaster()));
        status.devices()
                .forEach(device -> commandShells
                        .on(device.mac())
                        .ifPresent(shells -> hosts.put(device.label(status.plan()), shells)));
        return Timers.inParallel(hosts.entrySet(), host -> {
            try {
                return LocalAccounts.parse(
                        host.getKey(),
                        host.getValue().run(LIST_ACCOUNTS, TIMEOUT).output(),
                        users.all());
            } catch (IOException e) {
                return new LocalAccounts(host.getKey(), Set.of(), Set.of());
            }
        });
    }
}
