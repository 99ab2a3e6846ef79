package org.scmt.daemon.monitoring.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.api.base.Durations;
import org.scmt.invoked.Refusal;

class HistoriesTest {
    static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

    @TempDir
    Path root;

    Histories histories;

    @BeforeEach
    void restart() {
        histories = new Histories(root);
    }

    /** Ten minutes of samples, and then a batch. */
    Instant live(Instant from, Map<String, Double> values) {
        IntStream.rangeClosed(1, 120).forEach(step -> histories.add(1, from.plusSeconds(5L * step), values));
        histories.write(from.plusSeconds(600));
        return from.plusSeconds(600);
    }

    List<Double> known(int id, String metric, Instant now, String range) {
        return histories.read(id, metric, now, Durations.parse(range)).values().stream()
                .filter(Objects::nonNull)
                .toList();
    }

    @Test
    void nothingIsWrittenBetweenBatches() {
        histories.add(1, START, Map.of("cpu", 7.0));
        assertThat(known(1, "cpu", START, "15m")).containsExactly(7.0);
        assertThat(known(1, "cpu", START, "1y")).containsExactly(7.0);
        assertThat(root).isEmptyDirectory();
    }

    @Test
    void everyMinuteOutlastsARestartAndAGapStaysAGap() {
        Instant now = live(live(START, Map.of("cpu", 10.0, "fan", 3.0)).plusSeconds(1200), Map.of("cpu", 30.0));
        restart();
        assertThat(known(1, "cpu", now, "1h"))
                .hasSize(20)
                .startsWith(10.0)
                .endsWith(30.0)
                .containsOnly(10.0, 30.0);
        assertThat(known(1, "cpu", now, "15m")).hasSize(120).containsOnly(30.0);
        assertThat(known(1, "fan", now, "1h")).hasSize(10);
        assertThat(known(1, "temp", now, "1h")).isEmpty();
    }

    @Test
    void theFileHoldsAYearAndNeverGrows() throws IOException {
        live(START, Map.of("cpu", 10.0));
        long size = Files.size(root.resolve("1/main.rrd"));
        Instant now = live(START.plus(Duration.ofDays(360)), Map.of("cpu", 30.0));
        assertThat(known(1, "cpu", now, "1y")).containsExactly(10.0, 30.0);
        assertThat(Files.size(root.resolve("1/main.rrd"))).isEqualTo(size).isLessThan(1_000_000);
    }

    @Test
    void aClockThatIsSetBackSpoilsNothing() {
        Instant now = live(START.plusSeconds(3600), Map.of("cpu", 10.0));
        live(START, Map.of("cpu", 99.0));
        now = live(now, Map.of("cpu", 10.0));
        restart();
        assertThat(known(1, "cpu", now, "3h")).hasSize(20).containsOnly(10.0);
    }

    @Test
    void aPastFollowsItsNodeAndEndsWithIt() {
        Instant now = live(START, Map.of("cpu", 10.0));
        histories.renumber(1, 2);
        restart();
        assertThat(known(1, "cpu", now, "1h")).isEmpty();
        assertThat(known(2, "cpu", now, "1h")).hasSize(10);
        histories.forget(2);
        assertThat(root).isEmptyDirectory();
        assertThatThrownBy(() -> known(1, "../x", now, "1h")).isInstanceOf(Refusal.class);
    }

    @Test
    void anOwnMetricKeepsItsDigitsAndItsNameWhileItsNodeIsDown() {
        Instant now = live(START, Map.of("cpu", 1.0, "count", 123_456_789.0, "drift", 0.000_25));
        assertThat(known(1, "count", now, "15m")).containsOnly(123_456_789.0);

        restart();

        assertThat(histories.otherMetrics(1)).containsExactly("count", "drift");
        assertThat(known(1, "drift", now, "1h")).containsOnly(0.000_25);
    }
}
