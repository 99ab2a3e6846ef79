package org.scmt.daemon.federation;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.scmt.api.monitoring.AlertInfo;

class RecordValidatorTest {
    static boolean holds(String node, String message, String fired) {
        return RecordValidator.holdsFor(new AlertInfo("hot", node, "firing", message, "", fired, null, false));
    }

    @Test
    void onlyProseMayHaveLinesAndTimesAreTimes() {
        String time = "2026-01-02T03:04:05Z";
        assertThat(holds("node-1", "two\nlines", time)).isTrue();
        assertThat(holds("node-1\nnode-2", "", time)).isFalse();
        assertThat(holds("node-1", "\u001b[2J", time)).isFalse();
        assertThat(holds("node-1", "", "yesterday")).isFalse();
        assertThat(holds(null, "", time)).isFalse();
    }
}
