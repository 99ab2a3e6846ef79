package org.scmt.daemon.master.ledger;

/**
 * Records that a host got a version of a step before any host had passed it.
 *
 * @param version a digest of the inputs that are the same on every node
 */
public record Trial(String version, boolean passed) {}
