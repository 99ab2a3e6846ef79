package org.scmt.api.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProgramTest {
    @Test
    void aChildThatHoldsTheOutputDoesNotOutlastTheLimit() throws IOException {
        assertThat(Program.run(List.of("sh", "-c", "sleep 600 & exec sleep 600"), "", Duration.ofMillis(200))
                        .wasKilled())
                .isTrue();
    }
}
