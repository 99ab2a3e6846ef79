package org.scmt.daemon.monitoring.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.remote.shell.Scripts;
import org.scmt.invoked.Json;

/** The real sampler, on a made-up board. */
class MetricCalculatorTest {
    static final String MAC = "00:1e:06:30:0a:01";
    static final String LANE = "sys/class/infiniband/mlx4_0/ports/1/";

    @TempDir
    Path root;

    final MetricCalculator calculator = new MetricCalculator();

    void write(String... pathsAndTexts) {
        for (int at = 0; at < pathsAndTexts.length; at += 2) {
            Fixtures.write(root.resolve(pathsAndTexts[at]), pathsAndTexts[at + 1] + "\n");
        }
    }

    /** Its counters, that many times ten seconds after its boot. */
    void count(int tens) {
        write(
                "proc/uptime",
                tens * 10 + ".00 5.00",
                "proc/stat",
                "cpu  " + tens * 200 + " 0 " + tens * 50 + " " + tens * 650 + " " + tens * 100 + " 0 0 0 99 0",
                "proc/net/dev",
                "head\nhead\n    lo: " + tens * 999 + " 0 0 0 0 0 0 0 9 0 0 0 0 0 0 0\n  end0:" + tens * 5000 + " 0 "
                        + tens * 10 + " 0 0 0 0 0 " + tens * 700 + " 0 0 0 0 0 0 0",
                "sys/block/mmcblk0/stat",
                "  1 0 " + tens * 20 + " 0 1 0 " + tens * 40 + " 0",
                LANE + "counters/port_rcv_data",
                "" + tens * 1000);
    }

    Reading sample() throws IOException {
        Process sampler =
                new ProcessBuilder(Scripts.bash(Fixtures.scripts().sampler(), root.toString(), MAC, "")).start();
        try (OutputStream input = sampler.getOutputStream()) {
            input.write("0\0".getBytes(UTF_8));
            input.flush();
            // The disk's space is told by a process of its own, before or after the first sample.
            Map<String, String> said = new HashMap<>();
            BufferedReader output = sampler.inputReader(UTF_8);
            while (!said.keySet().containsAll(List.of("space", "sample"))) {
                String[] parts = output.readLine().split("\t", 2);
                said.put(parts[0], parts[1]);
            }
            calculator.hear("space", said.get("space"));
            return calculator.hear("sample", said.get("sample")).orElseThrow();
        }
    }

    @Test
    void aBoardWithEverySensor() throws IOException {
        write(
                "proc/loadavg",
                "1.25 0.5 0.1 1/99 7",
                "proc/meminfo",
                "MemTotal: 1000 kB\nMemFree: 10 kB\nMemAvailable: 750 kB\nSwapTotal: 100 kB\nSwapFree: 90 kB",
                "sys/class/thermal/thermal_zone0/temp",
                "48312",
                "sys/class/thermal/thermal_zone1/temp",
                "61000",
                "sys/class/thermal/thermal_zone2/temp",
                "511000",
                "sys/devices/system/cpu/cpufreq/policy0/scaling_cur_freq",
                "1800000",
                "sys/class/thermal/thermal_zone3/temp",
                "100000",
                "sys/class/thermal/thermal_zone3/type",
                "PMIC-Die",
                "sys/class/hwmon/hwmon1/name",
                "rpi_volt",
                "sys/class/hwmon/hwmon1/in0_lcrit_alarm",
                "0",
                "sys/block/mmcblk0/device",
                "",
                "sys/class/net/end0/address",
                MAC,
                "sys/class/net/end0/speed",
                "100",
                LANE + "rate",
                "40 Gb/sec (4X QDR)");
        calculator.hear("firmware", "throttled=0x50004");
        count(1);
        assertThat(sample().values()).doesNotContainKeys("cpu", "net_in");
        count(2);
        Reading reading = sample();

        Map.of(
                        "cpu",
                        25,
                        "iowait",
                        10,
                        "memory",
                        25,
                        "swap",
                        10,
                        "temp",
                        61,
                        "clock",
                        1800,
                        "link_speed",
                        100,
                        "net_in",
                        500,
                        "net_out",
                        70,
                        "net_errors",
                        1)
                .forEach((metric, value) -> assertThat(reading.values()).containsEntry(metric, (double) value));
        Map.of(
                        "disk_read",
                        1024,
                        "disk_write",
                        2048,
                        "ib_in",
                        400,
                        "undervoltage",
                        0,
                        "undervoltage_seen",
                        1,
                        "throttled",
                        1,
                        "readonly",
                        0)
                .forEach((metric, value) -> assertThat(reading.values()).containsEntry(metric, (double) value));
        assertThat(reading.values().get("disk")).isBetween(0.0, 100.0);
        assertThat(reading.ports())
                .map(port -> port.name() + " " + port.speed())
                .containsExactly("end0 100.0", "mlx4_0:1 40000.0");
    }

    @Test
    void whatIsMissingOrHasStartedOverIsAbsent() throws IOException {
        write(
                "proc/meminfo",
                "SwapTotal: 0 kB\nSwapFree: 0 kB",
                "sys/class/net/end0/address",
                MAC,
                "sys/class/net/end0/speed",
                "-1");
        count(5);
        sample();
        count(1);
        assertThat(sample().values())
                .containsKey("swap_total")
                .doesNotContainKeys(
                        "cpu", "net_in", "swap", "memory", "temp", "clock", "undervoltage", "link_speed", "ib_in");
    }

    @Test
    void anOwnersLinesMustBeANameAndANumber() {
        calculator.hear("own", "Fan-Speed 1200||bad|x NaN|y 1 2|<b> 1|cpu 5|cold\t-3.5|z 1.2.3");
        assertThat(calculator.hear("sample", "").orElseThrow().values())
                .isEqualTo(Map.of("fan_speed", 1200.0, "cold", -3.5));
    }

    @Property(seed = "8", tries = 500)
    void noTextGivesAValueThatJsonCannotHold(@ForAll long seed) {
        List<String> pieces = List.of(
                "\t",
                "|",
                " ",
                "cpu|",
                "net|",
                "temp|",
                "uptime|",
                "memory|MemTotal:",
                "undervoltage|",
                "link e|",
                "e 1 2 3 4 5 6 7 8 9 10 11 ",
                "ib a 1/counters/port_rcv_data|",
                "0",
                "7",
                "-1",
                "1e308",
                "NaN",
                "Infinity",
                "x");
        Random random = new Random(seed);
        MetricCalculator fresh = new MetricCalculator();
        for (int round = 0; round < 3; round++) {
            String line =
                    random.ints(40, 0, pieces.size()).mapToObj(pieces::get).collect(joining());
            fresh.hear("space", line);
            Reading reading = fresh.hear("sample", line).orElseThrow();
            assertThat(Json.write(reading.values())
                            + Json.write(reading.ports()).replaceAll("\"name\":[^,]*", ""))
                    .doesNotContain("NaN\"", "Infinity\"");
        }
    }

    @Test
    void aDipThatOnlyTheFirmwareKnowsCountsOnce() {
        assertThat(Stream.of("0", "10000", "10000")
                        .map(flags -> calculator
                                .hear("firmware", "throttled=0x" + flags)
                                .or(() -> calculator.hear("sample", ""))
                                .orElseThrow()
                                .values()
                                .get("undervoltage")))
                .containsExactly(0.0, 1.0, 0.0);
    }

    @Test
    void aBridgeIsNotCountedBesideItsPort() {
        String ports = "\tlink br0|1000\tnet|eth0: N 0 0 0 0 0 0 0 0 0 0 0|br0: N 0 0 0 0 0 0 0 0 0 0 0";
        calculator.hear("sample", "uptime|10" + ports.replace("N", "0"));
        assertThat(calculator
                        .hear("sample", "uptime|20" + ports.replace("N", "1000"))
                        .orElseThrow()
                        .values())
                .containsEntry("net_in", 100.0);
    }

    /** raspberrypi-hwmon.c shows a dip until its next poll, two seconds later. */
    @Test
    void aDipBetweenTwoSamplesIsSeenAndRemembered() throws IOException {
        String alarm = "sys/class/hwmon/hwmon1/in0_lcrit_alarm";
        write("sys/class/hwmon/hwmon1/name", "rpi_volt", alarm, "0");
        Process sampler =
                new ProcessBuilder(Scripts.bash(Fixtures.scripts().sampler(), root.toString(), MAC, "")).start();
        try (OutputStream input = sampler.getOutputStream()) {
            input.write("0\0".getBytes(UTF_8));
            input.flush();
            Iterator<Map<String, Double>> readings = sampler.inputReader(UTF_8)
                    .lines()
                    .filter(line -> line.startsWith("sample"))
                    .map(line -> calculator.hear("sample", line).orElseThrow().values())
                    .iterator();
            readings.next();
            assertThat(readings.next()).containsEntry("undervoltage", 0.0).doesNotContainKey("undervoltage_seen");
            write(alarm, "1");
            Timers.sleep(Duration.ofSeconds(2));
            write(alarm, "0");
            assertThat(readings.next()).containsEntry("undervoltage", 1.0);
        }
        assertThat(calculator.hear("sample", "undervoltage|0").orElseThrow().values())
                .isEqualTo(Map.of("undervoltage", 0.0, "undervoltage_seen", 1.0));
    }

    @Test
    void aDiskThatRefusesWritesIsReadOnlyHoweverItIsMounted() {
        calculator.hear("probe", "fault read-only");
        assertThat(calculator.hear("sample", "readonly|0").orElseThrow().values())
                .containsEntry("readonly", 1.0);
        calculator.hear("probe", "");
        assertThat(calculator.hear("sample", "readonly|0").orElseThrow().values())
                .containsEntry("readonly", 0.0);
    }
}
