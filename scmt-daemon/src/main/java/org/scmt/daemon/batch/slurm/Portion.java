package org.scmt.daemon.batch.slurm;

import java.util.List;

/** Some of one node's cores, and some of its memory in MiB. */
public record Portion(String node, int cores, int memory) {
    /** The reverse of {@link #asRequest}. */
    public static Portion of(ResourceRequest request) {
        return new Portion(
                request.where().required().get(0),
                request.cores(),
                request.memory().perNode());
    }

    public ResourceRequest asRequest() {
        return new ResourceRequest(
                1,
                cores,
                ResourceRequest.Spread.ANY,
                new ResourceRequest.Memory(memory, 0),
                new ResourceRequest.Where("", List.of(node), List.of()));
    }

    public Portion times(int count) {
        return new Portion(node, cores * count, memory * count);
    }
}
