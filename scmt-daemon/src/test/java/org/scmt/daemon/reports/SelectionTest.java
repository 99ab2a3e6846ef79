package org.scmt.daemon.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.scmt.api.Health;
import org.scmt.api.Mac;
import org.scmt.api.nodeset.NodeSets;
import org.scmt.daemon.Fixtures;
import org.scmt.daemon.devices.Device;
import org.scmt.daemon.devices.Enrolment;
import org.scmt.daemon.devices.Facts;
import org.scmt.daemon.devices.Marks;
import org.scmt.daemon.links.Connector;
import org.scmt.daemon.master.Overview;
import org.scmt.daemon.master.Survey;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.plan.Node;
import org.scmt.daemon.plan.Roster;
import org.scmt.daemon.plan.World;
import org.scmt.daemon.plugins.Catalog;
import org.scmt.daemon.plugins.Install;
import org.scmt.daemon.plugins.Owner;
import org.scmt.invoked.Refusal;

class SelectionTest {
    static final Overview CLUSTER =
            cluster(node(1, Health.UP, "rack"), node(2, Health.DOWN, "rack"), node(3, Health.UP, "other"));

    static Device node(int id, Health health, String group) {
        return new Device(
                new Mac(id),
                Device.Standing.PINNED,
                null,
                health,
                1,
                new Enrolment(id, "s" + id, "key", Facts.UNKNOWN, Marks.NONE.withGroup(group, true)));
    }

    static Overview cluster(Device... devices) {
        World world = new World(
                Fixtures.SETTINGS,
                Fixtures.KEYS,
                new Catalog(Fixtures.owner(Owner.CORE), List.of(Fixtures.owner("App"))),
                Map.of("App", new Install("App", Install.Wish.INSTALLED, Map.of(), Set.of(3))),
                Map.of(),
                Fixtures.MASTER,
                Arrays.stream(devices)
                        .map(device -> new Node(
                                Host.node(device, Fixtures.PLAN),
                                device.health() == Health.UP,
                                Node.Drain.NONE,
                                false,
                                1,
                                null,
                                Set.of()))
                        .toList(),
                List.of(),
                Map.of());
        return new Overview(
                new Survey.Picture(world, List.of(devices), Connector.Status.QUIET, Map.of()),
                Roster.of(world),
                false,
                List.of(),
                List.of(),
                List.of());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            NODE-[1-2]                |        | node-[1-2]
            @up                       |        | node-[1,3]
            @Rack&@down               |        | node-2
            @app                      |        | node-3
            @all!0-0-0-0-0-1          |        | node-[2-3]
            node-[1-99]&@all          | @rack  | node-3
            node-[1-4]!node-4         | @drained | node-[1-3]
            """)
    void aSetSelects(String set, String except, String names) {
        assertThat(NodeSets.fold(Selection.parse(set, except, CLUSTER).devices().stream()
                        .map(device -> device.label(Fixtures.PLAN))
                        .toList()))
                .isEqualTo(names);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            node-[1-6]    |       | no node 'node-[4-6]'
            @all!nod-3    |       | no node 'nod-3'
            @all          | nod-3 | no node 'nod-3'
            @rak          |       | Did you mean rack?
            @up&@down     |       | selects no node
            """)
    void aSlipIsNoQuietSuccess(String set, String except, String complaint) {
        assertThatThrownBy(() -> Selection.parse(set, except, CLUSTER)).hasMessageContaining(complaint);
    }

    @ParameterizedTest
    @ValueSource(strings = {"up", "@app", "a b", "1st"})
    void someNamesAreNotForGroups(String name) {
        assertThatThrownBy(() -> Groups.of(CLUSTER).ownName(name)).isInstanceOf(Refusal.class);
    }
}
