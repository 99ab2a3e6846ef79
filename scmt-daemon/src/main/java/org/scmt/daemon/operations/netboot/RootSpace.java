package org.scmt.daemon.operations.netboot;

import org.scmt.api.base.Layout;
import org.scmt.api.base.Sizes;
import org.scmt.invoked.Refusal;

/** Refuses a new root while the master's disk is nearly full. A full disk would stop every node that runs on it. */
public record RootSpace(Layout layout) {
    /** Room for the master itself and for what plugins install on one node. plugins/netboot/helpers/unpack.sh keeps as much free. */
    private static final long RESERVE = 2_000_000_000L;

    public void require() {
        long free = layout.netboot().toFile().getUsableSpace();
        if (free < RESERVE) {
            throw Refusal.failed("The master has " + Sizes.of((double) free) + " free in " + layout.netboot()
                    + ", and a new root needs " + Sizes.of((double) RESERVE)
                    + ". Make room, or mount a larger disk there.");
        }
    }
}
