package org.scmt.daemon.devices;

/**
 * What a board gets at its first login.
 *
 * @param serial stamped on the board. A re-flashed one keeps its id but gets a new serial, and so an empty ledger.
 */
public record Enrolment(int id, String serial, String hostKey, Facts facts, Marks marks) {
    Enrolment withId(int changed) {
        return new Enrolment(changed, serial, hostKey, facts, marks);
    }

    Enrolment withFacts(Facts changed) {
        return new Enrolment(id, serial, hostKey, changed, marks);
    }

    Enrolment withMarks(Marks changed) {
        return new Enrolment(id, serial, hostKey, facts, changed);
    }
}
