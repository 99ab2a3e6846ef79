package org.scmt.daemon.master.users;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.database.TransactionPart;
import org.scmt.daemon.base.database.Utf8;
import org.scmt.invoked.Refusal;

/** The store of the cluster's users. */
public final class Users {
    public static final int MAX_USERS = 1000;
    /** Higher than the UIDs of a board's local users and of the plugins' accounts. */
    public static final int FIRST_UID = 3001;

    public static final int LAST_UID = 59_999;

    private final Database database;
    private final Runnable changed;
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private volatile SortedMap<String, User> users = new TreeMap<>();

    public Users(Database database, Runnable changed) {
        this.database = database;
        this.changed = changed;
        users = with(database.read(sql -> sql.createQuery("SELECT * FROM users")
                .map((row, context) -> new User(
                        row.getString("name"),
                        row.getInt("uid"),
                        User.DesiredState.valueOf(row.getString("wish")),
                        row.getInt("revision"),
                        Utf8.text(row, "public_keys").lines().toList()))
                .list()));
    }

    /** Calls the listener now, and after each stored change. It must not throw, since other stores have yet to change. */
    public void follow(Runnable listener) {
        listeners.add(listener);
        listener.run();
    }

    /** Returns all users sorted by name, including removed users. */
    public List<User> all() {
        return List.copyOf(users.values());
    }

    public Optional<User> present(String name) {
        return Optional.ofNullable(users.get(name)).filter(User::isPresent);
    }

    /** Computes what adding these users would store. A returning user gets the same UID as before. */
    public List<User> planAdding(Map<String, List<String>> keysByName, Set<Integer> uidsInUse) {
        if (Stream.concat(all().stream().filter(User::isPresent).map(User::name), keysByName.keySet().stream())
                        .distinct()
                        .count()
                > MAX_USERS) {
            throw Refusal.badInput("A cluster has at most " + MAX_USERS + " users. Remove some first.");
        }
        Iterator<Integer> free = freeUids(uidsInUse);
        List<User> planned = new ArrayList<>();
        keysByName.forEach((name, keys) -> {
            User before = users.get(name);
            if (before == null && !free.hasNext()) {
                throw Refusal.failed("No user id up to " + LAST_UID + " is left.");
            }
            planned.add(
                    before == null
                            ? new User(name, free.next(), User.DesiredState.PRESENT, 1, keys)
                            : new User(
                                    name,
                                    before.uid(),
                                    User.DesiredState.PRESENT,
                                    before.revision() + 1,
                                    keys.isEmpty() ? before.keys() : keys));
        });
        return planned;
    }

    /** Returns the UIDs for new users. They start above every user's, so that nobody inherits files. */
    public Iterator<Integer> freeUids(Set<Integer> inUse) {
        int next = all().stream().mapToInt(User::uid).max().orElse(FIRST_UID - 1) + 1;
        return IntStream.rangeClosed(next, LAST_UID)
                .filter(uid -> !inUse.contains(uid))
                .iterator();
    }

    /** Someone who was removed may still be purged. */
    public List<User> planRemoving(List<String> names, boolean purge) {
        return names.stream()
                .map(
                        name -> Optional.ofNullable(users.get(name))
                                .filter(user ->
                                        user.isPresent() || (purge && user.desiredState() == User.DesiredState.REMOVED))
                                .orElseThrow(
                                        () -> Refusal.badInput(
                                                name
                                                        + " is not one of the cluster's users, and no other account is touched. See: scmt user list")))
                .map(user -> new User(
                        user.name(),
                        user.uid(),
                        purge ? User.DesiredState.PURGED : User.DesiredState.REMOVED,
                        user.revision(),
                        List.of()))
                .toList();
    }

    public synchronized void save(List<User> changes) {
        TransactionPart.commit(database, saving(changes));
    }

    public TransactionPart saving(List<User> changes) {
        return new TransactionPart(
                        sql -> changes.forEach(user -> sql.execute(
                                "REPLACE INTO users (name, uid, wish, revision, public_keys) VALUES (?, ?, ?, ?, ?)",
                                user.name(),
                                user.uid(),
                                user.desiredState().name(),
                                user.revision(),
                                Utf8.bytes(String.join("\n", user.keys())))),
                        () -> users = with(changes))
                .then(changed)
                .then(() -> listeners.forEach(Runnable::run));
    }

    private SortedMap<String, User> with(List<User> changes) {
        SortedMap<String, User> after = new TreeMap<>(users);
        changes.forEach(user -> after.put(user.name(), user));
        return after;
    }
}
