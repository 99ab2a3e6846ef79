package org.scmt.daemon.remote.tree;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A complete tree below the master, with its nodes listed level by level. So every level is full but the last. */
record TreeShape<N>(int fanOut, List<N> nodes) {
    static <N> TreeShape<N> empty(int fanOut) {
        return new TreeShape<>(fanOut, List.of());
    }

    TreeShape<N> with(N node) {
        return new TreeShape<>(
                fanOut, Stream.concat(nodes.stream(), Stream.of(node)).toList());
    }

    /** The last node takes that one's place. So only it and the lost node's children get another parent. */
    TreeShape<N> without(N node) {
        int place = nodes.indexOf(node);
        if (place < 0) {
            return this;
        }
        List<N> rest = new ArrayList<>(nodes);
        Collections.swap(rest, place, rest.size() - 1);
        return new TreeShape<>(fanOut, List.copyOf(rest.subList(0, rest.size() - 1)));
    }

    /** Empty for a child of the master. */
    Optional<N> parentAt(int place) {
        return place < fanOut ? Optional.empty() : Optional.of(nodes.get(place / fanOut - 1));
    }
}
