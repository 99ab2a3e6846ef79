package org.scmt.daemon.master.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.scmt.daemon.master.steps.Trigger.DEVICE_INIT;
import static org.scmt.daemon.master.steps.Trigger.DEVICE_UNINSTALL;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.scmt.daemon.base.common.Problem;
import org.scmt.daemon.master.plugins.Install;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.scopes.NodeScope;

class ConflictsTest {
    static final StepOwner PODS = plugin("pods", "conflicts: [Batch, absent]");
    static final StepOwner BATCH = plugin("batch", "");

    final Simulation cluster = new Simulation(
            Simulation.owner("core", "", DEVICE_INIT),
            PODS,
            BATCH,
            plugin("charts", "requires: [pods]"),
            plugin("left", "conflicts: [right]"),
            plugin("right", "conflicts: [left]"));

    ConflictsTest() {
        cluster.setUp(1, true);
        cluster.setUp(2, true);
        cluster.settle();
    }

    static StepOwner plugin(String name, String manifest) {
        return Simulation.owner(name, manifest, DEVICE_INIT, DEVICE_UNINSTALL);
    }

    void place(String plugin, Integer... ids) {
        List<String> keys =
                Arrays.stream(ids).map(id -> cluster.nodes.get(id).host().key()).toList();
        cluster.installs.put(
                plugin, new Install(plugin, Install.DesiredState.INSTALLED, Map.of(), NodeScope.ofNodes(keys)));
    }

    Optional<String> refusal(String plugin, int id) {
        return Planner.refusal(
                        cluster.state(),
                        cluster.catalog.get(plugin),
                        cluster.nodes.get(id).host())
                .map(Problem::sentence);
    }

    @Test
    void overlappingScopesAreRefusedFromEitherSide() {
        cluster.want("batch", true);
        place("pods", 2);
        assertThatThrownBy(() -> Conflicts.requireNone(cluster.state(), List.of(PODS)))
                .hasMessageContainingAll("pods and batch cannot share a node", "on node-2.", "--on '@all!@batch'");
        assertThatThrownBy(() -> Conflicts.requireNone(cluster.state(), List.of(BATCH)))
                .hasMessageContaining("batch and pods cannot share a node");
    }

    @Test
    void eachMayHaveItsOwnNodes() {
        place("batch", 1);
        place("pods", 2);
        assertThatCode(() -> Conflicts.requireNone(cluster.state(), List.of(PODS, BATCH)))
                .doesNotThrowAnyException();
        assertThat(cluster.settle())
                .containsExactlyInAnyOrder("node-1 batch device.init 10.sh", "node-2 pods device.init 10.sh");
    }

    @Test
    void thePluginThatIsThereStaysAndANewNodeGetsTheOneThatIsNamed() {
        place("pods", 1);
        cluster.settle();
        cluster.want("pods", true);
        cluster.want("batch", true);
        assertThat(cluster.settle()).containsExactly("node-2 batch device.init 10.sh");
        assertThat(cluster.plan()).isEmpty();
        assertThat(refusal("pods", 1)).isEmpty();
        assertThat(refusal("batch", 1).orElseThrow()).contains("batch is refused on node-1", "share a node with pods");
        assertThat(refusal("pods", 2).orElseThrow()).contains("pods is refused on node-2", "share a node with batch");
    }

    @Test
    void aNodeChangesHandsOnlyOnceTheUninstallHasPassed() {
        place("pods", 1);
        cluster.settle();
        place("pods", 2);
        place("batch", 1);
        cluster.fails = line -> line.contains("uninstall");
        assertThat(cluster.settle()).noneMatch(line -> line.contains("batch device"));
        assertThat(refusal("batch", 1)).as("it only waits").isEmpty();

        cluster.fails = line -> false;
        cluster.ledger.replaceAll(
                (target, ledger) -> ledger.voiding((id, outcome) -> id.trigger().isUninstall()));
        assertThat(cluster.settle())
                .containsExactly("node-1 pods device.uninstall 10.sh", "node-1 batch device.init 10.sh");
    }

    @Test
    void aRefusedRequirementRefusesItsDependants() {
        place("batch", 1);
        place("charts", 1);
        assertThat(cluster.settle()).containsExactly("node-1 batch device.init 10.sh");
        assertThat(refusal("charts", 1).orElseThrow()).contains("share a node with batch");
    }

    @Test
    void ofTwoThatNameEachOtherOneIsSetUp() {
        place("left", 1);
        place("right", 1);
        assertThat(cluster.settle()).containsExactly("node-1 left device.init 10.sh");
    }
}
