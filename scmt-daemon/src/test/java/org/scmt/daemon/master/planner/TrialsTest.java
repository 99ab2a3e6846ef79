package org.scmt.daemon.master.planner;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.master.plugins.Catalog;
import org.scmt.daemon.master.plugins.Install;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.scopes.NodeScope;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.daemon.master.users.User;

class TrialsTest {
    static final String NEW_STEP = "device.init.d/90-x.sh";

    final Simulation cluster = new Simulation(core(), app());

    static StepOwner core(String... more) {
        return Fixtures.owner(
                "core",
                Stream.concat(
                                Stream.of(
                                        "device.init.d/10.sh", "echo $SCMT_NODE_MAC",
                                        "device.users.d/10.sh", "true",
                                        "device.members.d/10.sh", "true"),
                                Stream.of(more))
                        .toArray(String[]::new));
    }

    static StepOwner app() {
        return Simulation.owner("app", "settings: {device-init: 1}", Trigger.DEVICE_INIT);
    }

    void startWith(int nodes) {
        IntStream.rangeClosed(1, nodes).forEach(id -> cluster.setUp(id, true));
        cluster.settle();
    }

    void edit(String... pathsAndScripts) {
        cluster.catalog = new Catalog(core(pathsAndScripts), List.of(app()));
    }

    List<String> hostsOf(List<String> lines) {
        return lines.stream().map(line -> line.split(" ", 2)[0]).toList();
    }

    List<String> mayRun() {
        return cluster.plan().stream()
                .filter(task -> task.obstacle() == null && task.failure() == null)
                .map(task -> task.group().host().name())
                .toList();
    }

    List<String> held() {
        return cluster.plan().stream()
                .filter(task -> task.trialWait() != null && task.trialWait().isHeld())
                .map(task -> task.group().host().name())
                .toList();
    }

    int members(String owner) {
        return cluster.state().members(cluster.catalog.get(owner)).size();
    }

    @Test
    void aNewStepReachesOneNodeAndThenAllTheRest() {
        startWith(4);
        edit(NEW_STEP, "true");
        assertThat(mayRun()).containsExactly("node-1");
        cluster.step(new Random(0));
        assertThat(mayRun()).containsExactly("node-2", "node-3", "node-4");
    }

    @Test
    void aBadBoardBlocksNothing() {
        startWith(4);
        cluster.fails = line -> line.startsWith("node-1");
        edit(NEW_STEP, "true");
        assertThat(hostsOf(cluster.settle())).startsWith("node-1", "node-2").hasSize(4);
        assertThat(held()).isEmpty();
    }

    @Test
    void twoFailuresHoldAStepUntilItIsMendedOrDeleted() {
        startWith(4);
        cluster.fails = line -> line.contains("90-x");
        edit(NEW_STEP, "exit 1");
        assertThat(hostsOf(cluster.settle())).containsExactly("node-1", "node-2");
        assertThat(held()).containsExactly("node-3", "node-4");
        assertThat(members("core")).isEqualTo(4);

        edit();
        assertThat(cluster.plan()).isEmpty();
        cluster.fails = line -> false;
        edit(NEW_STEP, "exit 0");
        assertThat(cluster.settle()).hasSize(4);
    }

    @Test
    void aStepThatCutsTheNetworkIsHeldToo() {
        startWith(4);
        cluster.silences = line -> line.contains("90-x");
        edit(NEW_STEP, "ip link set eth0 down");
        assertThat(cluster.settle()).filteredOn(line -> line.contains("90-x")).hasSize(2);
        assertThat(held()).containsExactly("node-3", "node-4");
    }

    @Test
    void aChangedSettingIsHeldAndThePluginKeepsItsMembers() {
        cluster.want("app", true);
        startWith(3);
        cluster.fails = line -> true;
        cluster.installs.put(
                "app",
                new Install("app", Install.DesiredState.INSTALLED, Map.of("device-init", "2"), NodeScope.EVERYWHERE));
        assertThat(hostsOf(cluster.settle())).containsExactly("node-1", "node-2");
        assertThat(members("app")).isEqualTo(3);
    }

    @Test
    void aHeldStepKeepsNeitherUsersNorPluginsFromMembersAndSparesNewBoards() {
        startWith(3);
        cluster.fails = line -> line.contains("90-x");
        edit(NEW_STEP, "exit 1");
        cluster.settle();
        cluster.users.add(new User("ada", 3001, User.DesiredState.PRESENT, 1, List.of()));
        cluster.want("app", true);
        cluster.setUp(4, true);
        assertThat(cluster.settle())
                .contains("node-1 core device.users 10.sh", "node-3 core device.users 10.sh")
                .contains("node-4 core device.init 10.sh")
                .noneMatch(line -> line.contains("90-x"));
        assertThat(members("app")).isEqualTo(3);
    }

    @Test
    void boardsOfANewClusterJoinSideBySideAndALossIsToldToAllAtOnce() {
        IntStream.rangeClosed(1, 3).forEach(id -> cluster.setUp(id, true));
        cluster.step(new Random(0));
        assertThat(mayRun()).contains("node-2", "node-3");
        cluster.settle();
        cluster.setUp(3, false);
        assertThat(mayRun()).contains("node-1", "node-2");
    }

    @Property(seed = "47", tries = 200)
    void whateverNodesComeAndGoABrokenStepReachesAtMostTwo(@ForAll long seed) {
        TrialsTest test = new TrialsTest();
        Random random = new Random(seed);
        test.startWith(5);
        test.cluster.fails = line -> line.contains("90-x");
        test.cluster.silences = line -> line.contains("90-x") && seed % 2 == 0;
        test.edit(NEW_STEP, "exit 1", "device.init.d/80-fine.sh", "true");
        for (int turn = 0; turn < 80; turn++) {
            if (random.nextInt(4) == 0) {
                test.cluster.setUp(1 + random.nextInt(7), random.nextInt(3) > 0);
            }
            test.cluster.step(random);
        }
        List<String> reached =
                test.cluster.ran.stream().filter(line -> line.contains("90-x")).toList();
        assertThat(Set.copyOf(reached)).hasSizeLessThanOrEqualTo(2);
    }
}
