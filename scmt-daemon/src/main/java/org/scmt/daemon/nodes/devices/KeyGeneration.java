package org.scmt.daemon.nodes.devices;

import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.database.TransactionPart;

/** Counts how often a node left with the cluster's keys. Steps that use the count then make new keys. */
public final class KeyGeneration {
    private volatile int generation;

    public KeyGeneration(Database database) {
        generation = database.read(sql -> sql.createQuery("SELECT generation FROM key_generation")
                .mapTo(int.class)
                .findOne()
                .orElse(0));
    }

    public int current() {
        return generation;
    }

    public TransactionPart advancingIf(boolean keysAreOut) {
        int next = generation + (keysAreOut ? 1 : 0);
        return new TransactionPart(
                sql -> sql.execute("REPLACE INTO key_generation (id, generation) VALUES (1, ?)", next),
                () -> generation = next);
    }
}
