package org.scmt.daemon.devices;

import java.util.Collections;
import java.util.SortedSet;
import java.util.TreeSet;

/** What the admin has said of a node. It stays with the node through a new card, a new board and a new name. */
public record Marks(boolean drained, SortedSet<String> groups) {
    public static final Marks NONE = new Marks(false, Collections.emptySortedSet());

    public Marks withDrained(boolean changed) {
        return new Marks(changed, groups);
    }

    public Marks withGroup(String group, boolean belongs) {
        SortedSet<String> changed = new TreeSet<>(groups);
        if (belongs) {
            changed.add(group);
        } else {
            changed.remove(group);
        }
        return new Marks(drained, changed);
    }
}
