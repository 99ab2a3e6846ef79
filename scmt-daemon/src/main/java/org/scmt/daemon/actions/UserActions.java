package org.scmt.daemon.actions;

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
import org.scmt.api.Actions;
import org.scmt.api.Layout;
import org.scmt.api.Note;
import org.scmt.api.PublicKeys;
import org.scmt.api.UserInfo;
import org.scmt.api.UserName;
import org.scmt.api.nodeset.NodeSets;
import org.scmt.daemon.access.Role;
import org.scmt.daemon.access.Tokens;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.devices.Admission;
import org.scmt.daemon.links.Commands;
import org.scmt.daemon.links.Keyring;
import org.scmt.daemon.master.Errands;
import org.scmt.daemon.master.Overview;
import org.scmt.daemon.master.Reconciler;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.plugins.Owner;
import org.scmt.daemon.shell.CommandShells;
import org.scmt.daemon.shell.Scripts;
import org.scmt.daemon.steps.Trigger;
import org.scmt.daemon.users.FirstPasswords;
import org.scmt.daemon.users.LocalAccounts;
import org.scmt.daemon.users.User;
import org.scmt.daemon.users.Users;
import org.scmt.invoked.Refusal;

/** Adding and removing users. These record a wish, and the users steps make the accounts. */
public record UserActions(
        Users users,
        Tokens tokens,
        Commands commands,
        Keyring keyring,
        Errands errands,
        Admission admission,
        Reconciler reconciler,
        Layout layout,
        Scripts scripts) {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final int MAX_CLASHES_TOLD = 20;
    private static final List<String> LIST_ACCOUNTS = List.of("cat", "/etc/passwd", "/etc/group");

    public void addTo(Router router) {
        router.add(
                Actions.USERS,
                Role.VIEWER,
                (request, call) -> users.all().stream()
                        .filter(User::isPresent)
                        .forEach(user -> call.send(new UserInfo(
                                user.name(),
                                user.uid(),
                                "/cluster/home/" + user.name(),
                                user.keys().size()))));
        router.addChange(
                Actions.ADD_USERS,
                "user add",
                this::add,
                request -> String.join(" ", request.users().keySet()));
        router.addChange(
                Actions.REMOVE_USERS,
                "user remove",
                this::remove,
                request -> String.join(" ", request.users()) + (request.purge() ? " --purge" : ""));
    }

    private void add(Actions.AddUsers request, Call<Note> call) {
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
        List<String> objections = errands.ask(reconciler.overview().world().master(), Trigger.MASTER_ADDUSER);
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
        return layout.data().resolve("state").resolve(Owner.CORE).resolve(folder);
    }

    /** Names every clash at once, so that a class list is mended in one go. */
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
        Overview overview = reconciler.overview();
        Map<String, CommandShells> hosts = new HashMap<>(Map.of(Host.MASTER, commands.onMaster()));
        overview.picture()
                .devices()
                .forEach(device -> commands.on(device.mac())
                        .ifPresent(shells -> hosts.put(device.label(overview.plan()), shells)));
        return Timers.inParallel(hosts.entrySet(), host -> {
            try {
                return LocalAccounts.parse(
                        host.getKey(),
                        host.getValue().run(LIST_ACCOUNTS, PATIENCE).output(),
                        users.all());
            } catch (IOException e) {
                return new LocalAccounts(host.getKey(), Set.of(), Set.of());
            }
        });
    }

    private void remove(Actions.RemoveUsers request, Call<Note> call) {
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
