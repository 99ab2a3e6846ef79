package org.scmt.daemon.operations.apply;

import static java.util.stream.Collectors.joining;
import static org.scmt.daemon.operations.clusterfile.ClusterFile.scalar;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.PublicKeys;
import org.scmt.api.base.UserName;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.operations.ApplyCalls.Kind;
import org.scmt.api.operations.ApplyCalls.Line;
import org.scmt.daemon.base.config.Yaml.Scalar;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.users.LocalAccounts;
import org.scmt.daemon.master.users.User;
import org.scmt.daemon.master.users.Users;
import org.scmt.daemon.operations.clusterfile.ClusterFile;
import org.scmt.daemon.operations.clusterfile.Value;
import org.scmt.invoked.Refusal;

/** The section users. A user who is removed keeps their files. */
final class UserSection {
    private final Difference difference;
    private final Values values;
    private final Users users;
    private final LocalNames local;
    private final List<User> changed = new ArrayList<>();
    private final List<User> removed = new ArrayList<>();

    /** The accounts that the hosts have of their own. They are asked only if the file has a new user. */
    interface LocalNames {
        Optional<String> clashOf(String name);

        List<LocalAccounts> hosts();
    }

    UserSection(Difference difference, Values values, Users users, LocalNames local) {
        this.difference = difference;
        this.values = values;
        this.users = users;
        this.local = local;
    }

    static Map<Scalar, ClusterFile.UserEntry> export(ClusterState state) {
        Map<Scalar, ClusterFile.UserEntry> entries = new LinkedHashMap<>();
        state.users().stream()
                .filter(User::isPresent)
                .forEach(user -> entries.put(
                        scalar(user.name()),
                        new ClusterFile.UserEntry(
                                scalar(user.uid()),
                                user.keys().isEmpty()
                                        ? null
                                        : user.keys().stream().map(Value::of).toList())));
        return entries;
    }

    /** The users who are new, or have other keys. */
    List<User> changed() {
        return changed;
    }

    List<User> removed() {
        return removed;
    }

    void compare(String fileName, Map<Scalar, ClusterFile.UserEntry> entries) {
        Map<String, User> known = users.all().stream().collect(Collectors.toMap(User::name, user -> user));
        Map<Integer, String> holders = new HashMap<>();
        known.values().forEach(user -> holders.put(user.uid(), user.name()));
        Set<Integer> taken = new HashSet<>();
        entries.values()
                .forEach(entry -> taken.add(
                        entry.uid() == null
                                ? 0
                                : NumberUtils.toInt(entry.uid().text().strip())));
        if (entries.keySet().stream()
                .anyMatch(name ->
                        users.present(name.text().toLowerCase(Locale.ROOT)).isEmpty())) {
            local.hosts().forEach(host -> taken.addAll(host.ids()));
        }
        Iterator<Integer> free = users.freeUids(taken);
        Set<String> listed = new HashSet<>();
        entries.forEach((typed, entry) -> difference
                .read(typed, UserName::parse)
                .ifPresent(name -> {
                    listed.add(name);
                    User old = known.get(name);
                    if (old == null || !old.isPresent()) {
                        local.clashOf(name)
                                .ifPresent(clash -> difference.fault(typed.place(), clash + " Choose another name."));
                    }
                    Optional<Integer> asked = difference.number(entry.uid(), "A UID", Users.FIRST_UID, Users.LAST_UID);
                    List<String> keys = keys(name, entry.keys(), old);
                    difference
                            .read(typed.place(), () -> uid(name, asked, old, holders, free))
                            .ifPresent(uid -> compare(
                                    old,
                                    new User(
                                            name,
                                            uid,
                                            User.DesiredState.PRESENT,
                                            old == null ? 1 : old.revision() + 1,
                                            keys)));
                }));
        List<String> others = users.all().stream()
                .filter(User::isPresent)
                .map(User::name)
                .filter(name -> !listed.contains(name))
                .toList();
        removed.addAll(users.planRemoving(
                others.stream()
                        .filter(name -> difference.leftOut("user " + name))
                        .toList(),
                false));
        if (!removed.isEmpty()) {
            difference.tell(new Line(Kind.EFFECT, "A removed user's files stay in /cluster/home."));
        }
        if (listed.size() + others.size() - removed.size() > Users.MAX_USERS) {
            difference.fault(fileName, "A cluster has at most " + Users.MAX_USERS + " users.");
        }
        difference.store(() ->
                users.saving(Stream.concat(changed.stream(), removed.stream()).toList()));
    }

    private void compare(@Nullable User old, User user) {
        if (difference.compare(
                "user " + user.name(), old == null || !old.isPresent() ? null : details(old), details(user))) {
            changed.add(user);
        }
    }

    private int uid(
            String name,
            Optional<Integer> asked,
            @Nullable User old,
            Map<Integer, String> holders,
            Iterator<Integer> free) {
        if (old != null) {
            if (asked.orElse(old.uid()) != old.uid()) {
                throw Refusal.badInput(name + "'s files belong to UID " + old.uid()
                        + ", so that cannot change. Write that UID, or none.");
            }
            return old.uid();
        }
        if (asked.isEmpty() && !free.hasNext()) {
            throw Refusal.badInput("No UID up to " + Users.LAST_UID + " is left above the other users'. Give one.");
        }
        int uid = asked.orElseGet(free::next);
        List<String> hosts = local.hosts().stream()
                .filter(host -> host.ids().contains(uid))
                .map(LocalAccounts::host)
                .toList();
        String holder =
                hosts.isEmpty() ? holders.putIfAbsent(uid, name) : "an account or a group of " + NodeSets.fold(hosts);
        if (holder != null) {
            throw Refusal.badInput("The UID " + uid + " belongs to " + holder + ". Choose another, or give none.");
        }
        return uid;
    }

    private List<String> keys(String name, @Nullable List<Value> given, @Nullable User old) {
        if (given == null) {
            return old == null || old.keys().isEmpty() || difference.leftOut("keys of " + name)
                    ? List.of()
                    : old.keys();
        }
        List<String> keys = given.stream()
                .flatMap(value -> difference.read(value.place(), () -> PublicKeys.parse(values.text(value))).stream())
                .flatMap(List::stream)
                .distinct()
                .toList();
        if (keys.size() > PublicKeys.MAX_PER_USER) {
            difference.fault(given.get(0).place(), "A user has at most " + PublicKeys.MAX_PER_USER + " keys.");
        }
        return keys;
    }

    private static Map<String, Detail> details(User user) {
        return new TreeMap<>(Map.of(
                "UID",
                Detail.of(user.uid()),
                "keys",
                new Detail(
                        user.keys(),
                        user.keys().isEmpty()
                                ? "none"
                                : user.keys().stream()
                                        .map(key -> "..." + StringUtils.right(key, 8))
                                        .collect(joining(" ")))));
    }
}
