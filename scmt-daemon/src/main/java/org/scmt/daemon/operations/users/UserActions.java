package org.scmt.daemon.operations.users;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.api.base.Note;
import org.scmt.api.base.PublicKeys;
import org.scmt.api.base.UserName;
import org.scmt.api.operations.UserCalls;
import org.scmt.api.operations.UserInfo;
import org.scmt.daemon.master.users.LocalAccounts;
import org.scmt.daemon.master.users.User;
import org.scmt.daemon.master.users.Users;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Refusal;

/** Adds and removes users. These actions only store the desired state; the users steps create the accounts. */
public record UserActions(Users users, UserSetup setup) {
    private static final int MAX_CLASHES_TOLD = 20;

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
        List<LocalAccounts> hosts = setup.localAccounts();
        requireFree(wanted.keySet(), hosts);
        synchronized (users) {
            List<User> added = users.planAdding(
                    wanted, hosts.stream().flatMap(host -> host.ids().stream()).collect(Collectors.toSet()));
            List<String> notes = added.stream()
                    .map(user -> (users.present(user.name()).isPresent() ? "Renewed " : "Added ") + user.name()
                            + ", with UID " + user.uid() + ".")
                    .toList();
            List<String> logins = setup.admit(added, () -> users.save(added));
            Stream.concat(notes.stream(), logins.stream()).forEach(note -> call.send(new Note(note)));
        }
    }

    /** Reports all name conflicts at once, so that a class list can be fixed in one pass. */
    private void requireFree(Set<String> names, List<LocalAccounts> hosts) {
        List<String> clashes = names.stream()
                .filter(name -> users.present(name).isEmpty())
                .flatMap(name -> setup.clashOf(name, hosts).stream())
                .limit(MAX_CLASHES_TOLD)
                .toList();
        if (!clashes.isEmpty()) {
            throw Refusal.badInput("Nothing was changed. SCMT never touches a system's own accounts, so choose "
                    + (clashes.size() == 1 ? "another name.\n" : "other names.\n") + String.join("\n", clashes));
        }
    }

    private void remove(UserCalls.RemoveUsers request, Call<Note> call) {
        synchronized (users) {
            List<User> leaving = users.planRemoving(
                    request.users().stream().map(UserName::parse).distinct().toList(), request.purge());
            leaving.forEach(user -> setup.tokens().revokeFor(user.name()));
            users.save(leaving);
            leaving.forEach(user -> call.send(new Note("Removed " + user.name()
                    + (request.purge()
                            ? ", with their files."
                            : ". Their files stay in /cluster/home/" + user.name() + "."))));
        }
    }
}
