package org.scmt.daemon.operations.outlets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.api.base.Mac;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.config.DeviceOptions;
import org.scmt.daemon.base.config.PowerSettings;
import org.scmt.daemon.base.database.Database;
import org.scmt.invoked.Refusal;

class OutletsTest {
    static final Mac MASTER = new Mac(99);
    static final Outlet PORT = new Outlet("shelf", "1.1");

    @TempDir
    Path root;

    Database database;
    Wiring wiring;
    PowerDevices devices;
    CutGuard guard;
    final Map<String, String> statuses = new ConcurrentHashMap<>();
    final Set<Mac> hosts = new HashSet<>(Set.of(MASTER, new Mac(1), new Mac(2)));

    @BeforeEach
    void start() throws IOException {
        database = Database.embedded(root);
        wiring = new Wiring(database);
        PowerSettings.Device device = new PowerSettings.Device("fake", new DeviceOptions(Map.of()));
        devices = new PowerDevices(
                (name, same, action, outlet) ->
                        Optional.ofNullable(statuses.get(name)).orElseThrow(() -> Refusal.failed("Timeout")),
                () -> new PowerSettings(
                        Map.of("shelf", device, "trunk", device), Duration.ZERO, Optional.empty(), Optional.empty()),
                wiring,
                () -> hosts);
        guard = new CutGuard(wiring, MASTER, Mac::toString);
    }

    @AfterEach
    void stop() {
        database.close();
    }

    /** In the status, #N is the MAC of board N. */
    void report(String device, String status) {
        statuses.put(
                device,
                Pattern.compile("#([0-9]+)")
                        .matcher(status)
                        .replaceAll(match -> new Mac(Integer.parseInt(match.group(1))).toString()));
        devices.refresh();
    }

    void cut(Outlet outlet, int... named) {
        guard.requireSafe(
                outlet,
                devices.read(outlet.device()).of(outlet),
                IntStream.of(named).mapToObj(Mac::new).toList());
    }

    @Test
    void aPortIsRememberedAfterTheSwitchForgetsItAndAfterARestart() throws IOException {
        report("shelf", "Reading package lists\noutlet 1.1 on #1\r\noutlet 1.2 unused #2\ntotal 7");
        report("shelf", "outlet 1.1 off");
        stop();
        start();
        assertThat(wiring.outletOf(new Mac(1))).contains(PORT);
        assertThat(wiring.outletOf(new Mac(2))).isEmpty();
    }

    @Test
    void aBoardBehindASecondSwitchKeepsItsOwnPortWhileThatSwitchIsSilent() {
        report("shelf", "outlet 1.1 on #1");
        report("trunk", "outlet 1.5 on #1 #7");
        statuses.remove("shelf");
        devices.refresh();
        assertThat(wiring.outletOf(new Mac(1))).contains(PORT);
        assertThat(devices.errorOf("shelf")).contains("Timeout");
    }

    @Test
    void aPortThatHadTwoBoardsIsNotCutEvenIfBothAreNamedOrOneIsNoLongerSeen() {
        report("shelf", "outlet 1.1 on #1 #2");
        report("shelf", "outlet 1.1 on #1");
        assertThatThrownBy(() -> cut(PORT, 1, 2)).hasMessageContaining("several devices");
        wiring.disconnect(List.of(new Mac(2)));
        assertThatCode(() -> cut(PORT, 1)).doesNotThrowAnyException();
    }

    @Test
    void aQuietMachineBehindAPortIsRemembered() {
        report("shelf", "outlet 1.1 on #1 #50");
        report("shelf", "outlet 1.1 on #1");
        assertThatThrownBy(() -> cut(PORT, 1)).hasMessageContaining(new Mac(50).toString());
    }

    @Test
    void aRenamedSwitchIsLearnedAgainAndARemovedNodesPortIsGivenBack() {
        DeviceReading reading = DeviceReading.parse("outlet 1.1 on " + new Mac(1));
        wiring.learn(Map.of("old", reading), Set.of("old"), hosts);
        wiring.learn(Map.of("shelf", reading), Set.of("shelf"), hosts);
        assertThat(wiring.outletOf(new Mac(1))).contains(PORT);
        assertThat(wiring.learn(Map.of(), Set.of("shelf"), Set.of(MASTER))).containsExactly(PORT);
    }

    @Test
    void aPortIsNotCutIfAStrangerOrTheMasterHasTakenIt() {
        report("shelf", "outlet 1.1 on #1");
        report("shelf", "outlet 1.1 on #50");
        assertThatThrownBy(() -> cut(PORT, 1)).hasMessageContaining("several devices");
        assertThatThrownBy(() -> guard.requireStillThere(
                        new Mac(1), devices.read("shelf").of(PORT)))
                .hasMessageContaining("no longer fed");
        report("shelf", "outlet 1.1 on #99");
        assertThatThrownBy(() -> cut(PORT, 1)).hasMessageContaining("master");
    }

    @Test
    void aSharedOutletIsCutOnlyIfEveryHostOnItIsNamed() {
        report("shelf", "outlet 1.1 on 8.5");
        wiring.connect(List.of(new Mac(1), new Mac(2)), PORT);
        assertThatThrownBy(() -> cut(PORT, 1)).hasMessageContaining("also feeds " + new Mac(2));
        assertThatCode(() -> cut(PORT, 1, 2)).doesNotThrowAnyException();
    }

    @Test
    void anyOutputOfADriverIsReadWholeOrRefused() {
        List<String> words =
                List.of("outlet", "outlet", "total", "1.1", "ON", "off", "4.5", "-1", "$(x)", new Mac(1).toString());
        Random random = new Random(25);
        for (int round = 0; round < 5000; round++) {
            String line = "outlet "
                    + random.ints(random.nextInt(5), 0, words.size())
                            .mapToObj(words::get)
                            .collect(Collectors.joining(" "));
            try {
                assertThat(DeviceReading.parse(line).outlets().values())
                        .as(line)
                        .singleElement()
                        .satisfies(outlet -> assertThat(outlet.macs().isEmpty())
                                .isEqualTo(!line.substring(8).contains(" " + new Mac(1))));
            } catch (Refusal refusal) {
                assertThat(refusal).hasMessageContaining("Expected: outlet NAME");
            }
        }
    }

    @Test
    void aSwitchsTablesBecomeOutletsAndAStackIsNotGuessed() throws IOException {
        String tables = """
                enabled 1.1 1
                enabled 1.2 2
                enabled 1.3 1
                detection 1.1 3
                detection 1.3 2
                watts 1 7
                interface 5 1
                mac 10.0.30.6.48.10.255 5
                mac 0.30.6.48.10.255 5
                """;
        assertThat(outletsOf(tables, ""))
                .containsExactly("outlet 1.1 on 00:1e:06:30:0a:ff", "outlet 1.2 off", "outlet 1.3 unused", "total 7");
        assertThat(outletsOf(tables + "enabled 2.1 1\n", "")).noneMatch(line -> line.contains(":"));
        assertThat(outletsOf(tables + "enabled 2.1 1\n", "4=1.1, 5=2.1"))
                .contains("outlet 2.1 unused 00:1e:06:30:0a:ff");
    }

    List<String> outletsOf(String tables, String ports) throws IOException {
        return Fixtures.run(
                        Map.of(),
                        "awk",
                        "-v",
                        "ports=" + ports,
                        "-f",
                        Fixtures.PROJECT
                                .resolve("event.d/helpers/poe-ports.awk")
                                .toString(),
                        Fixtures.write(root.resolve("tables"), tables).toString())
                .output()
                .lines()
                .toList();
    }
}
