package org.scmt.daemon.base.database;

import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/**
 * One store's part of a transaction. Whoever asks a store for one holds that store's lock until it is committed.
 *
 * @param remember brings the store's memory up to date, once the transaction is on disk
 */
public record TransactionPart(Consumer<Handle> write, Runnable remember) {
    /** All of them, or none. */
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
