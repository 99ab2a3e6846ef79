package org.scmt.daemon.nodes.devices;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.api.base.Mac;

/** What the admin has decided for boards before they join. */
public record Presets(Map<Mac, Expected> expected, Map<String, GroupRule> groupRules) {
    public static final Presets NONE = new Presets(Map.of(), Map.of());

    /** What a board gets when it is enrolled. Until then it counts as approved, and no other board gets its id. */
    public record Expected(String key, int id, Set<String> groups) {}

    public Stream<String> groupNames() {
        return Stream.concat(
                groupRules.keySet().stream(), expected.values().stream().flatMap(board -> board.groups().stream()));
    }

    /** Returns the groups with those of the rules added or left out, as the facts decide. */
    public SortedSet<String> groupsOf(Set<String> groups, Facts facts) {
        SortedSet<String> all = new TreeSet<>(groups);
        groupRules.forEach((name, rule) -> {
            all.remove(name);
            if (rule.matches(facts)) {
                all.add(name);
            }
        });
        return all;
    }

    Presets withBoard(Mac mac, Expected board) {
        Map<Mac, Expected> more = new HashMap<>(expected);
        more.put(mac, board);
        return new Presets(more, groupRules);
    }

    Presets withoutBoard(Mac mac) {
        Map<Mac, Expected> others = new HashMap<>(expected);
        others.remove(mac);
        return new Presets(others, groupRules);
    }

    public Presets withRule(String group, GroupRule rule) {
        Presets without = withoutGroup(group);
        Map<String, GroupRule> rules = new HashMap<>(without.groupRules);
        rules.put(group, rule);
        return new Presets(without.expected, rules);
    }

    public Presets withoutGroup(String group) {
        Map<Mac, Expected> boards = new HashMap<>(expected);
        boards.replaceAll((mac, board) -> new Expected(
                board.key(),
                board.id(),
                board.groups().stream().filter(name -> !name.equals(group)).collect(Collectors.toSet())));
        Map<String, GroupRule> rules = new HashMap<>(groupRules);
        rules.remove(group);
        return new Presets(boards, rules);
    }
}
