package org.scmt.daemon.operations.users;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.api.base.Layout;
import org.scmt.api.base.Note;
import org.scmt.api.base.PublicKeys;
import org.scmt.api.base.UserName;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.operations.UserCalls;
import org.scmt.api.operations.UserInfo;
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
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.access.Tokens;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Refusal;

/** Adds and removes users. These actions only store the desired state; the users steps create the accounts. */
public record UserActions(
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
    private static final int MAX_CLASHES_TOLD = 20;
    private static final List<String> LIST_ACCOUNTS = List.of("cat", "/etc/passwd", "/etc/group");

    public void addTo(Router router) {
        router.add(
                UserCalls.USERS,
                Role.VIEWER,
                (request, call) -> users.all().stream()
                        .filter(User::isPresent)
                        .forEach(user -> call.send(new UserInfo(
                                user.name(),
                                user.uid(),
                                "/cluster/home/" + user.name(),
                                user.keys().size()))));
        router.addChange(
                UserCalls.ADD_USERS,
                "user add",
                this::add,
                request -> String.join(" ", request.users().keySet()));
        router.addChange(
                UserCalls.REMOVE_USERS,
                "user remove",
                this::remove,
                request -> String.join(" ", request.users()) + (request.purge() ? " --purge" : ""));
    }

    private void add(UserCalls.AddUsers request, Call<Note> call) {
        Map<String, List<String>> wanted = new LinkedHashMap<>();
        request.users().forEach((name, keys) -> wanted.put(UserName.parse(name), PublicKeys.parse(keys)));
        List<LocalAccounts> hosts = localAccounts();
        requireFree(wanted.keySet(), hosts);
        synchronized (users) {
            requireSafeMaster();
            boolean neededApproval = admission.needsApproval();
            List<User> added = users.planAdding(
                    wanted, hosts.stream().flatMap(host -> host.ids().stream()).collect(Collectors.toSet()));
            added.forEach(user ->
                    tokens.ensureFor(user.name(), handOver("user-tokens").resolve(user.name())));
            List<String> notes = added.stream()
                    .map(user -> (users.present(user.name()).isPresent() ? "Renewed " : "Added ") + user.name()
                            + ", with UID " + user.uid() + ".")
                    .toList();
            List<String> logins = giveFirstPasswords(added);
            users.save(added);
            Stream.concat(notes.stream(), logins.stream()).forEach(note -> call.send(new Note(note)));
            if (admission.needsApproval() && !neededApproval) {
                call.send(new Note("Now that the cluster has users, a new board or card waits for 'scmt approve MAC'. "
                        + "To let several in: scmt approve --any --for 30m"));
            }
        }
    }

    private void requireSafeMaster() {
        List<String> objections = steps.ask(reconciler.state().master(), Trigger.MASTER_ADDUSER);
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

    /** Reports all name conflicts at once, so that a class list can be fixed in one pass. */
    private void requireFree(Set<String> names, List<LocalAccounts> hosts) {
        List<String> clashes = names.stream()
                .filter(name -> users.present(name).isEmpty())
                .flatMap(name -> clashOf(name, hosts).stream())
                .limit(MAX_CLASHES_TOLD)
                .toList();
        if (!clashes.isEmpty()) {
            throw Refusal.badInput("Nothing was changed. SCMT never touches a system's own accounts, so choose "
                    + (clashes.size() == 1 ? "another name.\n" : "other names.\n") + String.join("\n", clashes));
        }
    }

    private Optional<String> clashOf(String name, List<LocalAccounts> hosts) {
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
    private List<LocalAccounts> localAccounts() {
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

    private void remove(UserCalls.RemoveUsers request, Call<Note> call) {
        synchronized (users) {
            List<User> leaving = users.planRemoving(
                    request.users().stream().map(UserName::parse).distinct().toList(), request.purge());
            leaving.forEach(user -> tokens.revokeFor(user.name()));
            users.save(leaving);
            leaving.forEach(user -> call.send(new Note("Removed " + user.name()
                    + (request.purge()
                            ? ", with their files."
                            : ". Their files stay in /cluster/home/" + user.name() + "."))));
        }
    }
}
