package org.scmt.daemon.operations.power;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.scmt.api.base.Mac;

class HangDetectorTest {
    final HangDetector detector = new HangDetector();

    /** Returns the boards that are due in the last of so many rounds. Ten rounds are the limit. */
    List<Mac> after(int rounds, int expected, int... lost) {
        List<Mac> due = List.of();
        for (int round = 0; round < rounds; round++) {
            due = detector.next(IntStream.of(lost).mapToObj(Mac::new).collect(Collectors.toSet()), expected, 10);
        }
        return due;
    }

    @Test
    void aNodeIsDueAfterTheLimitAndOneAnswerStartsItAgain() {
        assertThat(after(10, 8, 1)).isEmpty();
        assertThat(after(1, 8, 1)).containsExactly(new Mac(1));
        after(1, 8);
        assertThat(after(10, 8, 1)).isEmpty();
    }

    @Test
    void manyThatVanishTogetherAreNeverDueAndTheLastToReturnGetsItsWholeTime() {
        after(3, 8, 1);
        assertThat(after(500, 8, 1, 2, 3)).isEmpty();
        assertThat(after(9, 8, 3)).isEmpty();
        assertThat(after(1, 8, 3)).containsExactly(new Mac(3));
    }

    @Test
    void twoAreManyOnlyInASmallCluster() {
        assertThat(after(50, 3, 1, 2)).isEmpty();
        assertThat(after(50, 4, 1, 2)).hasSize(2);
    }

    @Test
    void nodesThatWereLostLongAgoDoNotHideANewHang() {
        after(HangDetector.TOGETHER + 1, 8, 1, 2, 3);
        assertThat(after(11, 8, 1, 2, 3, 4)).containsExactly(new Mac(4));
    }
}
