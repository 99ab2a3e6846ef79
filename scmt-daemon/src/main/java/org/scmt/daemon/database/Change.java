package org.scmt.daemon.database;

import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/**
 * One store's part of a transaction. Whoever asks a store for one holds that store's lock until it is committed.
 *
 * @param remember brings the store's memory up to date, once the transaction is on disk
 */
public record Change(Consumer<Handle> write, Runnable remember) {
    /** All of them, or none. */
    public static void commit(Database database, Change... changes) {
        database.writeDurably(sql -> Stream.of(changes).forEach(change -> change.write.accept(sql)));
        Stream.of(changes).forEach(change -> change.remember.run());
    }

    public Change then(Runnable more) {
        return new Change(write, () -> {
            remember.run();
            more.run();
        });
    }
}
