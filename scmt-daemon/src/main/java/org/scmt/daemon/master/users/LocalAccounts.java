package org.scmt.daemon.master.users;

import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A host's local users and groups.
 *
 * @param ids both UIDs and GIDs, because a cluster user needs one of each
 */
public record LocalAccounts(String host, Set<String> names, Set<Integer> ids) {
    private static final Pattern ENTRY = Pattern.compile("(?m)^([^:\n]+):[^:\n]*:([0-9]{1,9}):");

    /** Parses the lines of /etc/passwd and /etc/group. */
    public static LocalAccounts parse(String host, String entries, List<User> ours) {
        Set<String> known =
                ours.stream().map(user -> user.name() + ":" + user.uid()).collect(Collectors.toSet());
        List<MatchResult> others = ENTRY.matcher(entries)
                .results()
                .filter(entry -> !known.contains(entry.group(1) + ":" + entry.group(2)))
                .toList();
        return new LocalAccounts(
                host,
                others.stream().map(entry -> entry.group(1)).collect(Collectors.toSet()),
                others.stream().map(entry -> Integer.valueOf(entry.group(2))).collect(Collectors.toSet()));
    }
}
