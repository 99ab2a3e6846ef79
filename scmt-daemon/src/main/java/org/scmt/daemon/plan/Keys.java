package org.scmt.daemon.plan;

import org.scmt.api.RecoveryKey;

/**
 * What the cluster's other keys and passwords are made from.
 *
 * @param generation grows whenever a node leaves without giving up what it knew
 */
public record Keys(RecoveryKey recovery, int generation) {}
