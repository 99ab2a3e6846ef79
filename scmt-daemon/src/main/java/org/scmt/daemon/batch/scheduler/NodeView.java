package org.scmt.daemon.batch.scheduler;

import java.util.List;

/** What the queues need to know of SCMT's own view of the nodes. */
public interface NodeView {
    boolean hasSlurm();

    /** Those that are out of reach. */
    List<String> silentNodes();

    /** Those of which even the kernel does not answer. */
    List<String> downNodes();

    /** Refuses a set that names no node, or one that is not there. */
    List<String> select(String nodeSet);
}
