package org.scmt.daemon.nodes.devices;

import java.util.Collections;
import java.util.SortedSet;
import java.util.TreeSet;

/** A node's drain flag and groups, set by the admin. They survive a new card, a new board and a new name. */
public record NodeLabels(boolean drained, SortedSet<String> groups) {
    public static final NodeLabels NONE = new NodeLabels(false, Collections.emptySortedSet());

    public NodeLabels withDrained(boolean changed) {
        return new NodeLabels(changed, groups);
    }

    public NodeLabels withGroup(String group, boolean belongs) {
        SortedSet<String> changed = new TreeSet<>(groups);
        if (belongs) {
            changed.add(group);
        } else {
            changed.remove(group);
        }
        return new NodeLabels(drained, changed);
    }
}
