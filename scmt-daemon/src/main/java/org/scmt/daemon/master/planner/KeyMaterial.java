package org.scmt.daemon.master.planner;

import org.scmt.api.base.RecoveryKey;

/**
 * What the cluster's other keys and passwords are made from.
 *
 * @param generation grows whenever a node leaves without giving up what it knew
 */
public record KeyMaterial(RecoveryKey recovery, int generation) {}
