package org.scmt.daemon.monitoring.network;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.scmt.api.base.Mac;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.api.monitoring.NetworkMap;
import org.scmt.api.monitoring.NetworkMap.Link;
import org.scmt.api.nodes.Health;
import org.scmt.api.nodes.Phase;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.monitoring.query.Response;

class NetworkMapTest {
    final ErrorTrends trends = new ErrorTrends();
    final Map<Mac, HostMetrics> hosts = new LinkedHashMap<>();

    static Mac mac(int id) {
        return Mac.parse("02:00:00:00:00:%02x".formatted(id));
    }

    void addHosts(int nodes) {
        hosts.put(
                mac(0),
                new HostMetrics(
                        "master",
                        0,
                        Phase.READY,
                        Health.UP,
                        false,
                        0,
                        0,
                        List.of(),
                        new HostMetrics.Hardware(null, "", "", 1, 1),
                        "2026-01-01T00:00:00Z",
                        Map.of(),
                        List.of(),
                        null,
                        false));
        IntStream.rangeClosed(1, nodes).forEach(id -> hosts.put(mac(id), Fixtures.measured(id, Health.UP, Map.of())));
    }

    /** The hosts' ids, by the port on which the switch has seen them. */
    static Fabric ethernet(String name, Map<Integer, List<Integer>> seen, String more) {
        StringBuilder text = new StringBuilder("Reading package lists...\nswitch -\n");
        seen.forEach((port, ids) -> {
            text.append("port - " + port + " up 100 0\n");
            ids.forEach(id -> text.append("mac - " + port + " " + mac(id) + "\n"));
        });
        return Fabric.parse(name, name, text + more);
    }

    NetworkMap map(Fabric infiniband, Fabric... switches) {
        return new MapBuilder(hosts, List.of(switches), infiniband).build(trends, List.of());
    }

    static List<String> shown(NetworkMap map, Predicate<Link> which) {
        Map<String, String> names =
                map.devices().stream().collect(Collectors.toMap(NetworkMap.Device::id, NetworkMap.Device::name));
        Function<NetworkMap.End, String> end = one ->
                names.get(one.device()) + (one.port() == null || one.port().equals("eth0") ? "" : ":" + one.port());
        return map.links().stream()
                .filter(which)
                .map(link -> end.apply(link.from()) + " > " + end.apply(link.to()))
                .toList();
    }

    @Test
    void severalHostsOnOnePortHaveAnUnknownSwitch() {
        addHosts(4);
        NetworkMap map =
                map(Fabric.EMPTY, ethernet("top", Map.of(8, List.of(0, 99), 1, List.of(1, 98), 2, List.of(2, 3)), ""));
        assertThat(shown(map, link -> true))
                .containsExactlyInAnyOrder(
                        "master > top:8",
                        "top:1 > node-1",
                        "top:2 > unknown switch",
                        "unknown switch > node-2",
                        "unknown switch > node-3");
        assertThat(shown(map(Fabric.EMPTY), link -> true))
                .hasSize(5)
                .contains("master > unknown switch", "unknown switch > node-4");
    }

    @Test
    void aSwitchWithNoHostBelowItGetsNoGuessedLink() {
        addHosts(1);
        NetworkMap map = map(
                Fabric.EMPTY,
                ethernet("top", Map.of(8, List.of(0), 1, List.of(1)), ""),
                ethernet("spare", Map.of(5, List.of(0, 1)), ""));
        assertThat(shown(map, link -> true)).containsExactlyInAnyOrder("master > top:8", "top:1 > node-1");
    }

    @Property(tries = 200, seed = "1")
    void anyTreeOfSwitchesIsFoundFromItsMacTables(@ForAll long seed) {
        Random random = new Random(seed);
        int count = 1 + random.nextInt(6);
        hosts.clear();
        addHosts(2 * count);
        // Switch S has its uplink on port 0, node N on port N, and a switch T on port 100 + T.
        int[] parent = IntStream.range(0, count)
                .map(at -> at == 0 ? -1 : random.nextInt(at))
                .toArray();
        int[] home = IntStream.rangeClosed(0, 2 * count)
                .map(id -> id == 0 ? -1 : id <= count ? id - 1 : random.nextInt(count))
                .toArray();
        List<String> expected = new ArrayList<>();
        List<Fabric> switches = new ArrayList<>();
        for (int own = 0; own < count; own++) {
            Map<Integer, List<Integer>> seen = new HashMap<>();
            for (int id = 0; id < home.length; id++) {
                int port = id;
                int at = home[id];
                for (; at >= 0 && at != own; at = parent[at]) {
                    port = 100 + at;
                }
                seen.computeIfAbsent(at < 0 ? 0 : port, first -> new ArrayList<>())
                        .add(id);
                if (home[id] == own) {
                    expected.add("s" + own + ":" + id + " > node-" + id);
                }
            }
            switches.add(ethernet("s" + own, seen, ""));
            expected.add((own == 0 ? "master" : "s" + parent[own] + ":" + (100 + own)) + " > s" + own + ":0");
        }
        Collections.shuffle(switches, random);
        assertThat(shown(map(Fabric.EMPTY, switches.toArray(Fabric[]::new)), link -> true))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void onlyErrorsThatRiseMakeALinkBadAndTheyCountForItsNode() {
        addHosts(2);
        IntFunction<NetworkMap> withErrors = errors -> map(
                Fabric.EMPTY,
                ethernet("top", Map.of(8, List.of(0), 1, List.of(1), 2, List.of(2)), "port - 2 up 100 " + errors));
        assertThat(shown(withErrors.apply(5000), link -> !link.state().equals("ok")))
                .isEmpty();
        assertThat(shown(withErrors.apply(0), link -> !link.state().equals("ok")))
                .isEmpty();
        assertThat(shown(withErrors.apply(5000), link -> !link.state().equals("ok")))
                .isEmpty();
        assertThat(withErrors.apply(0).links()).allMatch(link -> link.errors() == 0);
        NetworkMap map = withErrors.apply(12);
        assertThat(shown(map, link -> link.state().equals("errors"))).containsExactly("top:2 > node-2");
        HostMetrics node = new HostCables(map).addTo(hosts.get(mac(2)));
        assertThat(node.metric("link_errors")).hasValue(12);
        assertThat(node.ports())
                .extracting(HostMetrics.Port::remoteDevice, HostMetrics.Port::remotePort)
                .containsExactly(Assertions.tuple("top", "2"));
        assertThat(new HostCables(map).addTo(hosts.get(mac(1))).metric("link_errors"))
                .hasValue(0);
    }

    @Test
    void aFullInfinibandCounterMakesItsLinkBad() {
        addHosts(1);
        IntFunction<NetworkMap> withSymbolErrors = count -> map(Fabric.parse(
                "ib:",
                "unnamed",
                "switch a a\nadapter h node-1\nport h 1 up 40000 0\nlink a 1 h 1\nport a 1 up 40000 " + count
                        + " SymbolErrorCounter=" + count));
        assertThat(shown(withSymbolErrors.apply(65_534), link -> link.state().equals("errors")))
                .isEmpty();
        assertThat(shown(withSymbolErrors.apply(65_535), link -> link.state().equals("errors")))
                .hasSize(1);
        assertThat(shown(withSymbolErrors.apply(0), link -> link.state().equals("errors")))
                .isEmpty();
    }

    @Test
    void aPortThatIsDownStillLeadsToItsNode() {
        addHosts(2);
        Fabric before = ethernet("top", Map.of(8, List.of(0), 1, List.of(1), 2, List.of(2)), "");
        Fabric after = ethernet("top", Map.of(8, List.of(0), 1, List.of(1)), "port - 2 down 0 0");
        assertThat(shown(
                        map(Fabric.EMPTY, after.remembering(before)),
                        link -> link.state().equals("down")))
                .containsExactly("top:2 > node-2");
        hosts.put(mac(2), Fixtures.measured(2, Health.OFF, Map.of()));
        assertThat(shown(
                        map(Fabric.EMPTY, after.remembering(before)),
                        link -> link.state().equals("down")))
                .isEmpty();
    }

    static Fabric infiniband(String... links) {
        StringBuilder text = new StringBuilder();
        for (String link : links) {
            String[] words = link.split(" ", -1);
            for (int at : new int[] {0, 2}) {
                text.append(
                        words[at].startsWith("node")
                                ? "adapter " + words[at] + " " + words[at] + ".lan mlx4_0\n"
                                : "switch " + words[at] + " " + words[at] + "\n");
                text.append("port " + words[at] + " " + words[at + 1] + " up 40000 0 PortRcvErrors=0\n");
            }
            text.append("link " + link + "\nlink " + String.join(" ", words[2], words[3], words[0], words[1]) + "\n");
        }
        return Fabric.parse("ib:", "unnamed", text.toString());
    }

    @Test
    void aJobUsesEveryShortestWayBetweenItsNodesAndNoOther() {
        addHosts(3);
        NetworkMap map = map(infiniband(
                "a 1 node-1 1", "b 1 node-2 1", "b 2 node-3 1", "x 1 a 7", "x 2 b 7", "y 1 a 8", "y 2 b 8", "x 3 y 3"));
        assertThat(shown(ShortestWays.marked(map, Set.of("node-1", "node-2")), Link::chosen))
                .containsExactlyInAnyOrder(
                        "unknown switch > node-1",
                        "unknown switch > node-2",
                        "a:1 > node-1.lan mlx4_0:1",
                        "b:1 > node-2.lan mlx4_0:1",
                        "x:1 > a:7",
                        "x:2 > b:7",
                        "y:1 > a:8",
                        "y:2 > b:8");
        assertThat(shown(ShortestWays.marked(map, Set.of("node-1")), Link::chosen))
                .isEmpty();
        assertThat(Response.to(
                                "<Envelope><Body><Request action='Query'><Object>Node</Object></Request></Body></Envelope>",
                                List.of(new HostCables(map).addTo(hosts.get(mac(3)))))
                        .xml())
                .contains(
                        "<Device name=\"mlx4_0\" type=\"InfiniBand\">",
                        "<RemoteDevice>b</RemoteDevice><RemotePort>2</RemotePort><Counter name=\"PortRcvErrors\">0</Counter>");
    }

    @Property(tries = 300, seed = "1")
    void nothingThatANodePrintsBreaksTheMap(@ForAll long seed) {
        Random random = new Random(seed);
        Supplier<String> end = () -> " " + "abc".charAt(random.nextInt(3)) + " " + random.nextInt(2);
        Supplier<Fabric> report = () -> Fabric.parse(
                "ib:",
                "unnamed",
                Stream.generate(() -> switch (random.nextInt(4)) {
                            case 0 -> (random.nextBoolean() ? "switch" : "adapter") + end.get();
                            case 1 -> "link" + end.get() + end.get();
                            default ->
                                "port" + end.get() + (random.nextBoolean() ? " up" : " down") + " 1 "
                                        + random.nextInt(50);
                        })
                        .limit(14)
                        .collect(joining("\n")));
        hosts.clear();
        addHosts(1);
        NetworkMap map = ShortestWays.marked(
                map(report.get().remembering(report.get().remembering(report.get()))), Set.of("node-1"));
        assertThat(new HostCables(map).addTo(hosts.get(mac(1))).name()).isEqualTo("node-1");
        assertThat(shown(map, link -> true)).noneMatch(link -> link.contains("null"));
    }
}
