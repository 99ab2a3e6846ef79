package org.scmt.daemon.master.planner;

import org.scmt.api.base.RecoveryKey;

/**
 * The input from which the cluster's other keys and passwords are derived.
 *
 * @param generation increases whenever a node leaves and still has the cluster's keys
 */
public record KeyMaterial(RecoveryKey recovery, int generation) {}
