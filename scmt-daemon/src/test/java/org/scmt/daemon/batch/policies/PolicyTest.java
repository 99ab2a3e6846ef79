package org.scmt.daemon.batch.policies;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.app.Fixtures;
import org.scmt.invoked.Refusal;

class PolicyTest {
    /** 2030-12-23 is a Monday. */
    static final String MONDAY_NOON = "2030-12-23T12:00:00";

    static Policy read(String text) {
        return PolicyReader.read("p", text.replace(';', '\n'), remark -> {});
    }

    static PolicyVerdict judge(String policy, String time, String measured, int ownCores) {
        return new NodePolicyProbe(read(policy))
                .judge(
                        "time " + time + "\n" + measured.replace(';', '\n'),
                        Fixtures.measured(1, Health.UP, Map.of("cpu", 60.0)),
                        ownCores);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "off day Mon-Fri time 9:00-17:00|2030-12-23T09:00:00|BUSY",
                "off day Mon-Fri time 9:00-17:00|2030-12-23T17:00:00|OPEN",
                "off day Mon-Fri time 9:00-17:00|2030-12-28T12:00:00|OPEN",
                "OFF DAY friday-monday|2030-12-29T23:59:59|BUSY",
                "off day Tue,Sun time 22:00-6:00|2030-12-23T05:00:00|BUSY",
                "off day Tue,Sun time 22:00-6:00|2030-12-24T05:00:00|OPEN",
                "off date 2030/Dec/24|2030-12-24T00:00:00|BUSY",
                "on date 2030/12/23;off day Mon|2030-12-23T12:00:00|OPEN"
            })
    void windowsAreInTheNodesTimeAndOnBeatsOff(String policy, String time, PolicyVerdict.State expected) {
        assertThat(judge(policy, time, "", 0).state()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "busyload 1.5|load 1.75|0|CLOSED|the load is 1.8",
                "busyload 1;stopload 3|load 4|0|BUSY|the load is 4",
                "stopcpu 50||0|BUSY|60% of the processor is in use",
                "stopcpu 50||1|OPEN|",
                "stopqueue 2|queue 4|2|OPEN|",
                "diskspace 0.5|disk 100 4096|0|CLOSED|the disk has 0.4 MB free",
                "tmpspace 10|tmp 10000 4096|0|OPEN|",
                "memory 2048|memory 2047|0|CLOSED|2047 KB of memory is free",
                "idle 00:10:00|idle 9000;idle 30|0|CLOSED|someone typed 30 s ago",
                "idle 00:10:00||0|OPEN|"
            })
    void limitsLeaveOutWhatOurOwnJobsUse(
            String policy, String measured, int ownCores, PolicyVerdict.State expected, String reason) {
        assertThat(judge(policy, MONDAY_NOON, Objects.toString(measured, ""), ownCores))
                .isEqualTo(new PolicyVerdict(expected, Objects.toString(reason, "")));
    }

    @Test
    void whatMeansNothingOnABoardIsReported() {
        List<String> remarks = new ArrayList<>();
        PolicyReader.read(
                "p", "screensaver on\r\n\r\n# a note\r\nmouse \"/dev/mouse\"\r\nconsole /dev/tty1 # too", remarks::add);
        assertThat(remarks)
                .map(remark -> remark.substring(0, 18))
                .containsExactly("p:1: has no effect", "p:4: has no effect", "p:5: has no effect");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                ";busylod 1|p:2:1: 'busylod' is not a directive. Did you mean",
                "busyload 1,5|p:1:10: expected a number such as 1.5, not '1,5'.",
                "off day Mon time 9-17|p:1:18: expected times such as 9:00-17:00",
                "off date 2030/Feb/30|p:1:10: expected a date",
                "stopaction suspend|p:1:19: expected a length of time as HH:MM:SS, not the end of the line.",
                "joblimit 2 3|p:1:12: expected the end of the line",
                "directory work|p:1:11: expected an absolute path"
            })
    void aFaultHasItsPlace(String policy, String message) {
        assertThatThrownBy(() -> read(policy)).hasMessageStartingWith(message);
    }

    @Property(seed = "5", tries = 2000)
    void anyTextIsReadOrRefusedWithItsPlace(@ForAll long seed) {
        List<String> pieces = List.of(
                "off ",
                "on ",
                "day ",
                "time ",
                "date ",
                "Mon",
                "-",
                ",",
                "24:00",
                "9:60",
                ":",
                "/",
                "2030",
                "Dec",
                "99999999999",
                "\"",
                " ",
                "\n",
                "#",
                "external ",
                "stop ",
                "program ",
                "interval ",
                "idle ",
                "joblimit ",
                "memory ",
                ".");
        String text = new Random(seed)
                .ints(Math.floorMod(seed, 9), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(joining());
        try {
            assertThat(judge(text, MONDAY_NOON, "", 0)).isNotEqualTo(PolicyVerdict.UNKNOWN);
        } catch (Refusal refusal) {
            assertThat(refusal.getMessage()).matches("p:\\d+:\\d+: .*");
        }
    }
}
