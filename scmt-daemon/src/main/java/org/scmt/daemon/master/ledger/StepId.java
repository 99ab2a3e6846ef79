package org.scmt.daemon.master.ledger;

import org.scmt.daemon.master.steps.Trigger;

/**
 * Identifies a step in a host ledger.
 *
 * @param subject the MAC of the node that a step on the master runs for, or empty
 */
public record StepId(String owner, Trigger trigger, String subject, String step) {}
