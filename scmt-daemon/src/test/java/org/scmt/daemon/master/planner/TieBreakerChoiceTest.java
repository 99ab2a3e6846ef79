package org.scmt.daemon.master.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.scmt.daemon.master.steps.Trigger.DEVICE_INIT;
import static org.scmt.daemon.master.steps.Trigger.DEVICE_UNINSTALL;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.master.plugins.StepOwner;

class TieBreakerChoiceTest {
    final Simulation cluster = new Simulation(
            Simulation.owner("core", "", DEVICE_INIT),
            Simulation.owner(StepOwner.TIE_BREAKER, "", DEVICE_INIT, DEVICE_UNINSTALL));

    TieBreakerChoiceTest() {
        List.of(1, 2, 3).forEach(id -> cluster.setUp(id, true));
        cluster.settle();
        cluster.settings =
                Fixtures.settingsOn(new Settings.DatabaseServer(Settings.DatabaseServer.REPLICA_URL, "scmt", ""));
    }

    List<String> voters() {
        return cluster.nodes.values().stream()
                .filter(node ->
                        node.up() && cluster.state().ledgerOf(node.host()).hasBegun(StepOwner.TIE_BREAKER))
                .map(node -> node.host().name())
                .toList();
    }

    @Test
    void aBoardKeepsTheVoteUntilItIsLost() {
        cluster.setUp(1, false);
        assertThat(cluster.settle()).containsExactly("node-2 tie-breaker device.init 10.sh");
        cluster.setUp(1, true);
        cluster.drain(2, true);
        assertThat(cluster.settle()).isEmpty();
        cluster.setUp(2, false);
        assertThat(cluster.settle()).containsExactly("node-1 tie-breaker device.init 10.sh");
    }

    @Test
    void aFailedSetUpIsNotTriedForEver() {
        cluster.fails = line -> line.startsWith("node-1 tie-breaker device.init");
        assertThat(cluster.settle()).containsExactly("node-1 tie-breaker device.init 10.sh");
    }

    @Test
    void aServerOfTheOwnersNeedsNone() {
        cluster.settle();
        cluster.settings = Fixtures.settingsOn(new Settings.DatabaseServer("jdbc:mysql://server/scmt", "", ""));
        assertThat(cluster.settle()).containsExactly("node-1 tie-breaker device.uninstall 10.sh");
    }

    @Test
    void howeverBoardsComeAndGoOneOfThemEndsUpWithIt() {
        Random random = new Random(28);
        for (int round = 0; round < 200; round++) {
            for (int change = 0; change < 3; change++) {
                cluster.setUp(1 + random.nextInt(3), random.nextBoolean());
                cluster.step(random);
            }
            cluster.settle();
            assertThat(voters()).hasSize(cluster.nodes.values().stream().anyMatch(Node::up) ? 1 : 0);
        }
    }
}
