package org.scmt.daemon.nodes.devices;

/**
 * What a board gets at its first login.
 *
 * @param serial stamped on the board. A re-flashed one keeps its id but gets a new serial, and so an empty ledger.
 */
public record Enrolment(int id, String serial, String hostKey, Facts facts, NodeLabels labels) {
    Enrolment withId(int changed) {
        return new Enrolment(changed, serial, hostKey, facts, labels);
    }

    Enrolment withFacts(Facts changed) {
        return new Enrolment(id, serial, hostKey, changed, labels);
    }

    Enrolment withMarks(NodeLabels changed) {
        return new Enrolment(id, serial, hostKey, facts, changed);
    }
}
