package org.scmt.daemon.nodes.devices;

import java.util.Set;
import java.util.TreeSet;

/**
 * What a board gets at its first login.
 *
 * @param key stays the same while the node exists, even if its id, MAC or card changes
 * @param serial stamped on the board. A re-flashed one keeps its id but gets a new serial, and so an empty ledger.
 */
public record Enrolment(String key, int id, String serial, String hostKey, Facts facts, NodeLabels labels) {
    Enrolment withId(int changed) {
        return new Enrolment(key, changed, serial, hostKey, facts, labels);
    }

    Enrolment withFacts(Facts changed) {
        return new Enrolment(key, id, serial, hostKey, changed, labels);
    }

    Enrolment withLabels(NodeLabels changed) {
        return new Enrolment(key, id, serial, hostKey, facts, changed);
    }

    Enrolment withGroups(Set<String> groups) {
        return withLabels(new NodeLabels(labels.drained(), new TreeSet<>(groups)));
    }
}
