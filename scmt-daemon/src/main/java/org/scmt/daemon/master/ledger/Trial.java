package org.scmt.daemon.master.ledger;

/**
 * A target got a version of a step before any other had passed it.
 *
 * @param version a digest of those inputs that are the same on every node
 */
public record Trial(String version, boolean passed) {}
