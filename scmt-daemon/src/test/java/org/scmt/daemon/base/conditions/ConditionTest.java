package org.scmt.daemon.base.conditions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.app.Fixtures;

class ConditionTest {
    static final HostMetrics HOST =
            Fixtures.measured(3, Health.UP, Map.of("temp", 71.5, "disk_free", 1.5e9, "fan_speed", 0.0));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            temp>70                          | YES
            TEMP >= 71.5 °C                  | YES
            temp<70                          | NO
            clock<1000                       | NO
            clock!=1                         | NO
            disk-free<2G and disk_free>1GiB  | YES
            fan.speed=0, health=up           | YES
            health!=up                       | NO
            name=node-* && group=rack        | YES
            model=*pi 4* AND cores>=4        | YES
            """)
    void holdsOrNot(String text, Condition.Verdict verdict) {
        assertThat(Condition.parse(text).on(HOST)).isEqualTo(verdict);
    }

    @Test
    void aRuleIsShownAsItWasTyped() {
        assertThat(AlertRule.parse("short", " memory_available<100M for 2m")
                        .orElseThrow()
                        .message(null))
                .isEqualTo("Condition met: memory_available<100M.");
    }

    @Test
    void aSilentHostsMetricsAreUnknown() {
        HostMetrics down = Fixtures.measured(3, Health.DOWN, Map.of());
        assertThat(Condition.parse("temp>70").on(down)).isEqualTo(Condition.Verdict.UNKNOWN);
        assertThat(Condition.parse("temp>70 and health=up").on(down)).isEqualTo(Condition.Verdict.NO);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            temp            | in quotes
            temp>>70        | not a valid condition
            temp>70,        | not a valid condition
            temp>hot        | compared with a number
            helth=up        | Did you mean health?
            health=gone     | one of up, unavailable, down
            health>up       | = or != only
            """)
    void aFaultIsNamed(String text, String complaint) {
        assertThatThrownBy(() -> Condition.parse(text)).hasMessageContaining(complaint);
    }

    @Property(seed = "9", tries = 1000)
    void aNumberComparesAsInJava(
            @ForAll @IntRange(min = -200, max = 200) int limit, @ForAll @IntRange(min = -200, max = 200) int value) {
        HostMetrics host = Fixtures.measured(1, Health.UP, Map.of("x", (double) value));
        Map.of(
                        "<",
                        value < limit,
                        "<=",
                        value <= limit,
                        "=",
                        value == limit,
                        "!=",
                        value != limit,
                        ">=",
                        value >= limit,
                        ">",
                        value > limit)
                .forEach((sign, holds) -> assertThat(
                                Condition.parse("x" + sign + limit).on(host) == Condition.Verdict.YES)
                        .isEqualTo(holds));
    }

    @Test
    void theManualHasEveryMetricAndUsualRule() throws IOException {
        assertThat(Files.readString(Fixtures.PROJECT.resolve("docs/tasks/monitoring.md")))
                .contains(Field.numbers().map(name -> "`" + name + "`").toList());
        assertThat(Files.readString(Fixtures.PROJECT.resolve("docs/tasks/alerts.md")))
                .contains(AlertRule.usual().values());
    }
}
