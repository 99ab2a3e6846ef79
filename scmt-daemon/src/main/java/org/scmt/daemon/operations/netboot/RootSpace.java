package org.scmt.daemon.operations.netboot;

import org.scmt.api.base.Layout;
import org.scmt.api.base.Sizes;
import org.scmt.invoked.Refusal;

/** Refuses a new root while the master's disk is nearly full. A full disk would stop every node that runs on it. */
public record RootSpace(Layout layout) {
    /** For the master itself. plugins/netboot/helpers/unpack.sh keeps as much free. */
    private static final long RESERVE = 2_000_000_000L;
    /** For what plugins install on a node. */
    private static final long EACH_ROOT = 300_000_000L;

    public void require(int blankRoots) {
        long free = layout.netboot().toFile().getUsableSpace();
        long needed = RESERVE + blankRoots * EACH_ROOT;
        if (free < needed) {
            throw Refusal.failed("The master has " + Sizes.of((double) free) + " free in " + layout.netboot()
                    + ", and needs " + Sizes.of((double) needed)
                    + ". Make room, or mount a larger disk there.");
        }
    }
}
