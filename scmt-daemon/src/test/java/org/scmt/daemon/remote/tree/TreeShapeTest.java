package org.scmt.daemon.remote.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class TreeShapeTest {
    static TreeShape<Integer> of(int fanOut, int size) {
        return new TreeShape<>(fanOut, IntStream.range(0, size).boxed().toList());
    }

    /** The master is -1. */
    static Map<Integer, Integer> parents(TreeShape<Integer> shape) {
        return IntStream.range(0, shape.nodes().size())
                .boxed()
                .collect(Collectors.toMap(
                        shape.nodes()::get, place -> shape.parentAt(place).orElse(-1)));
    }

    @Property(tries = 200, seed = "1")
    void everyLevelIsFullButTheLastWhateverComesAndGoes(
            @ForAll @IntRange(min = 2, max = 9) int fanOut, @ForAll List<@IntRange(max = 120) Integer> changes) {
        TreeShape<Integer> shape = of(fanOut, 60);
        Set<Integer> present = new HashSet<>(shape.nodes());
        for (int node : changes) {
            if (present.remove(node)) {
                shape = shape.without(node);
            } else {
                present.add(node);
                shape = shape.with(node);
            }
        }

        Map<Integer, Integer> parents = parents(shape);
        Set<Integer> reached = new HashSet<>();
        for (List<Integer> level = List.of(-1); !level.isEmpty(); ) {
            List<Integer> above = level;
            level = present.stream()
                    .filter(node -> above.contains(parents.get(node)))
                    .toList();
            assertThat(level).hasSize(Math.min(above.size() * fanOut, present.size() - reached.size()));
            above.forEach(parent ->
                    assertThat(Collections.frequency(parents.values(), parent)).isLessThanOrEqualTo(fanOut));
            reached.addAll(level);
        }
        assertThat(reached).isEqualTo(present).isEqualTo(parents.keySet());
    }

    @Property(tries = 200, seed = "1")
    void aLossMovesOnlyTheLastNodeAndTheLostOnesChildren(
            @ForAll @IntRange(min = 2, max = 9) int fanOut,
            @ForAll @IntRange(min = 2, max = 1100) int size,
            @ForAll int choice) {
        int lost = Math.floorMod(choice, size - 1);
        int last = size - 1;
        Map<Integer, Integer> expected = new HashMap<>(parents(of(fanOut, size)));
        expected.replaceAll((node, parent) -> parent == lost ? last : parent);
        expected.put(last, expected.remove(lost));

        assertThat(parents(of(fanOut, size).without(lost))).isEqualTo(expected);
    }

    @Test
    void theLastNodeOrAnUnknownOneLeavesNoGap() {
        assertThat(of(2, 5).without(4).without(9)).isEqualTo(of(2, 4));
    }
}
