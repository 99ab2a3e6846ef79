package org.scmt.api.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DurationsTest {
    @ParameterizedTest
    @CsvSource({"0,0s,0s", "59,59s,59s", "7140,1h59m,1h59m", "9000,2h30m,2h30m", "10799,2h59m,2h59m59s", "86401,1d,1d1s"
    })
    void nothingLargeIsLeftOut(long seconds, String rough, String exact) {
        assertThat(Durations.roughly(seconds)).isEqualTo(rough);
        assertThat(Durations.exactly(seconds)).isEqualTo(exact);
    }

    @Test
    void whatIsPrintedCanBeTyped() {
        new Random(22)
                .longs(2000, 0, 40_000_000)
                .forEach(seconds ->
                        assertThat(Durations.parse(Durations.exactly(seconds))).hasSeconds(seconds));
        assertThat(Durations.parse(" 1 Hour 30 mins ")).hasMinutes(90);
        assertThat(Durations.parse("90")).hasSeconds(90);
        assertThatThrownBy(() -> Durations.parse("1h30")).hasMessageContaining("not a valid duration");
    }
}
