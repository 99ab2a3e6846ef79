package org.scmt.daemon.base.database;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads a long query result lazily, in batches. It holds no connection between batches. */
public final class BatchedQuery {
    public static final int SIZE = 100;

    private BatchedQuery() {}

    /** The function gets the last row of the previous batch, and returns the next batch. */
    public static <T> Stream<T> of(List<T> first, Function<T, List<T>> after) {
        return Stream.iterate(
                        first,
                        batch -> !batch.isEmpty(),
                        batch -> batch.size() < SIZE ? List.of() : after.apply(batch.get(SIZE - 1)))
                .flatMap(List::stream);
    }
}
