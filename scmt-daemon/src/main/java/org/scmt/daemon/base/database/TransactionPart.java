package org.scmt.daemon.base.database;

import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/**
 * One store's part of a transaction. The caller must hold that store's lock until the transaction is committed.
 *
 * @param remember updates the store's in-memory state, once the transaction is on disk
 */
public record TransactionPart(Consumer<Handle> write, Runnable remember) {
    /** Commits all the parts in one transaction. */
    public static void commit(Database database, TransactionPart... changes) {
        database.writeDurably(sql -> Stream.of(changes).forEach(change -> change.write.accept(sql)));
        Stream.of(changes).forEach(change -> change.remember.run());
    }

    public TransactionPart then(Runnable more) {
        return new TransactionPart(write, () -> {
            remember.run();
            more.run();
        });
    }
}
