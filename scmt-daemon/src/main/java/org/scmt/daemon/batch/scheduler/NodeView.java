package org.scmt.daemon.batch.scheduler;

import java.util.List;

/** What the queues need to know of SCMT's own view of the nodes. */
public interface NodeView {
    boolean hasSlurm();

    /** The unreachable nodes. */
    List<String> silentNodes();

    /** The nodes on which not even the kernel answers. */
    List<String> downNodes();

    /** Refuses a set that is empty or names an unknown node. */
    List<String> select(String nodeSet);
}
