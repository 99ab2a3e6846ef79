package org.scmt.daemon.monitoring.sources;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.scmt.api.nodes.Health;
import org.scmt.invoked.Refusal;

class SourceListTest {
    @Test
    void spacesLetterCaseAndCommentsDoNotMatter() {
        assertThat(SourceList.parse("# name state\n\n  c0-0c0s1n0\tUP  2 1 \r\nnid5 Down 2 0"))
                .containsExactly(
                        new SourceList.Entry("c0-0c0s1n0", Health.UP, 2, 1),
                        new SourceList.Entry("nid5", Health.DOWN, 2, 0));
    }

    @Test
    void aWrongLineIsNamed() {
        for (String line : List.of("a up 2", "a busy 2 1", "a up 1 2", "<b> up 1 1", "Warning: no route")) {
            assertThatThrownBy(() -> SourceList.parse("good up 1 1\n" + line))
                    .isInstanceOf(Refusal.class)
                    .hasMessageContaining(line);
        }
        assertThatThrownBy(() -> SourceList.parse("a up 1 1\na down 1 0")).hasMessageContaining("twice");
        assertThatThrownBy(() -> SourceList.parse(IntStream.range(0, 10_001)
                        .mapToObj(id -> "n" + id + " up 1 1")
                        .collect(joining("\n"))))
                .hasMessageContaining("10,000");
    }
}
