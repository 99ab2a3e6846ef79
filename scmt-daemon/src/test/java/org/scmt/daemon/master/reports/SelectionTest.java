package org.scmt.daemon.master.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.scmt.api.base.Mac;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.master.declarations.Declarations;
import org.scmt.daemon.master.netboot.Netboot;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.HostLists;
import org.scmt.daemon.master.planner.Node;
import org.scmt.daemon.master.plugins.Catalog;
import org.scmt.daemon.master.plugins.Install;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.master.reconciler.StateReader;
import org.scmt.daemon.master.scopes.NodeScope;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.nodes.devices.Enrolment;
import org.scmt.daemon.nodes.devices.Facts;
import org.scmt.daemon.nodes.devices.NodeLabels;
import org.scmt.daemon.nodes.devices.Presets;
import org.scmt.daemon.nodes.links.Connector;
import org.scmt.invoked.Refusal;

class SelectionTest {
    static final ClusterStatus CLUSTER =
            cluster(node(1, Health.UP, "rack"), node(2, Health.DOWN, "rack"), node(3, Health.UP, "other"));

    static Device node(int id, Health health, String group) {
        return new Device(
                new Mac(id),
                Device.AdmissionState.PINNED,
                null,
                health,
                1,
                new Enrolment("key" + id, id, "s" + id, "key", Facts.UNKNOWN, NodeLabels.NONE.withGroup(group, true)));
    }

    static ClusterStatus cluster(Device... devices) {
        ClusterState state = new ClusterState(
                Fixtures.SETTINGS,
                Fixtures.KEYS,
                new Catalog(Fixtures.owner(StepOwner.CORE), List.of(Fixtures.owner("App"))),
                Map.of(
                        "App",
                        new Install(
                                "App", Install.DesiredState.INSTALLED, Map.of(), NodeScope.ofNodes(List.of("key3")))),
                Declarations.NONE,
                Presets.NONE,
                Netboot.NONE,
                Map.of(),
                Fixtures.MASTER,
                Arrays.stream(devices)
                        .map(device -> new Node(
                                Host.node(device, Fixtures.PLAN),
                                device.health() == Health.UP,
                                Node.Drain.NONE,
                                false,
                                1,
                                null))
                        .toList(),
                List.of(),
                Map.of());
        return new ClusterStatus(
                new StateReader.Snapshot(state, List.of(devices), Connector.Status.QUIET, Map.of()),
                HostLists.of(state),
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
