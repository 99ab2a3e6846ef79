package org.scmt.daemon.master.planner;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.scmt.daemon.master.steps.Trigger.DEVICE_INIT;
import static org.scmt.daemon.master.steps.Trigger.DEVICE_UNINSTALL;
import static org.scmt.daemon.master.steps.Trigger.MASTER_INIT;
import static org.scmt.daemon.master.steps.Trigger.MASTER_MEMBERS;
import static org.scmt.daemon.master.steps.Trigger.MASTER_NEWNODE;
import static org.scmt.daemon.master.steps.Trigger.MASTER_REMOVENODE;
import static org.scmt.daemon.master.steps.Trigger.MASTER_UNINSTALL;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.scmt.daemon.base.folders.FolderFile;
import org.scmt.daemon.master.plugins.Install;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.scopes.NodeScope;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.daemon.master.users.User;

class PlannerTest {
    final Simulation cluster = new Simulation(
            Simulation.owner("core", "", Trigger.values()),
            Simulation.owner("base", "", MASTER_INIT, DEVICE_INIT, DEVICE_UNINSTALL, MASTER_UNINSTALL),
            Simulation.owner(
                    "app",
                    "requires: [base]\nsettings: {device-init: 1, unused: 1}",
                    MASTER_INIT,
                    DEVICE_INIT,
                    MASTER_MEMBERS,
                    MASTER_NEWNODE,
                    MASTER_REMOVENODE,
                    DEVICE_UNINSTALL,
                    MASTER_UNINSTALL));

    void startWith(int... ids) {
        Arrays.stream(ids).forEach(id -> cluster.setUp(id, true));
        cluster.settle();
    }

    String members(String owner) {
        return ((FolderFile.Small) HostLists.of(cluster.state())
                        .membersOf(cluster.catalog.get(owner))
                        .file())
                .bytes();
    }

    @Test
    void aBoardGoesTheWholeWayOnceAndInOrder() {
        startWith();
        cluster.setUp(1, true);
        assertThat(cluster.settle())
                .containsExactly(
                        "master core master.nodes 10.sh",
                        "node-1 core device.init 10.sh",
                        "master core master.newnode 10.sh node-1",
                        "master core master.members 10.sh",
                        "node-1 core device.members 10.sh");
        assertThat(cluster.plan()).isEmpty();
        assertThat(members("core")).isEqualTo("node-1\t10.46.1.2\t00:00:00:00:00:01\t1\t0\tunknown\n");
    }

    @Test
    void anAbsenceTooShortForAnyStepIsStillTold() {
        startWith(1);
        cluster.setUp(1, false);
        cluster.setUp(1, true);
        assertThat(cluster.settle())
                .containsExactly(
                        "master core master.removenode 10.sh node-1 disconnected",
                        "master core master.newnode 10.sh node-1");
    }

    @Test
    void requirementsComeFirstAndLeaveLast() {
        startWith(1);
        cluster.want("app", true);
        assertThat(cluster.settle())
                .containsSubsequence(
                        "master base master.init 10.sh", "master app master.init 10.sh", "node-1 app device.init 10.sh")
                .containsSubsequence("node-1 base device.init 10.sh", "node-1 app device.init 10.sh");
        cluster.want("app", false);
        assertThat(cluster.settle())
                .containsSubsequence(
                        "node-1 app device.uninstall 10.sh",
                        "node-1 base device.uninstall 10.sh",
                        "master base master.uninstall 10.sh")
                .containsSubsequence(
                        "node-1 app device.uninstall 10.sh",
                        "master app master.uninstall 10.sh",
                        "master base master.uninstall 10.sh");
    }

    @Test
    void aSettingRerunsOnlyTheStepsThatNameItAndMembersStayMembers() {
        cluster.want("app", true);
        startWith(1);
        cluster.installs.put(
                "app", new Install("app", Install.DesiredState.INSTALLED, Map.of("unused", "2"), NodeScope.EVERYWHERE));
        assertThat(cluster.settle()).isEmpty();
        cluster.installs.put(
                "app",
                new Install("app", Install.DesiredState.INSTALLED, Map.of("device-init", "2"), NodeScope.EVERYWHERE));
        assertThat(cluster.settle()).containsExactly("node-1 app device.init 10.sh");
    }

    @Test
    void aFailureHoldsOnlyWhatDependsOnIt() {
        cluster.want("app", true);
        cluster.fails = Set.of("node-1 base device.init 10.sh", "master core master.newnode 10.sh node-2")::contains;
        startWith(1, 2, 3);
        assertThat(cluster.ran)
                .doesNotContain("node-1 app device.init 10.sh")
                .contains("master core master.newnode 10.sh node-3");
        assertThat(members("core")).hasLineCount(3);
        assertThat(members("app")).hasLineCount(2).doesNotContain("node-1");
    }

    @Test
    void noBoardStartsWithoutItsReservation() {
        startWith();
        cluster.fails = "master core master.nodes 10.sh"::equals;
        cluster.setUp(1, true);
        assertThat(cluster.settle()).containsExactly("master core master.nodes 10.sh");
    }

    @Test
    void aBoardThatWasDownThroughAReinstallIsSetUpAgain() {
        cluster.want("base", true);
        startWith(1);
        cluster.setUp(1, false);
        cluster.want("base", false);
        cluster.settle();
        cluster.want("base", true);
        cluster.setUp(1, true);
        assertThat(cluster.settle()).contains("node-1 base device.init 10.sh");
    }

    @Test
    void aDrainedNodeLeavesTheListsButStillGetsUsers() {
        startWith(1);
        cluster.drain(1, true);
        assertThat(cluster.settle())
                .containsExactly(
                        "master core master.removenode 10.sh node-1 drained", "master core master.members 10.sh");
        cluster.users.add(new User("ada", 3001, User.DesiredState.PRESENT, 1, List.of()));
        assertThat(cluster.settle())
                .containsExactly("master core master.users 10.sh", "node-1 core device.users 10.sh");
    }

    @Test
    void aNodeThatCannotTakeAUserStaysAMember() {
        startWith(1);
        cluster.fails = line -> line.contains("device.users");
        cluster.users.add(new User("ada", 3001, User.DesiredState.PRESENT, 1, List.of()));
        cluster.settle();
        assertThat(cluster.plan()).hasSize(1);
        assertThat(members("core")).startsWith("node-1");
    }

    @Test
    void aRenumberedNodeLeavesUnderItsOldNameFirst() {
        startWith(1);
        cluster.renumber(1, 5);
        assertThat(cluster.settle())
                .containsSubsequence(
                        "master core master.removenode 10.sh node-1 removed",
                        "master core master.newnode 10.sh node-5");
    }

    @Property(seed = "46", tries = 300)
    void anyHistoryEndsInTheWantedStateWithEachChangeToldOnce(@ForAll long seed) {
        Simulation history = new PlannerTest().cluster;
        Random random = new Random(seed);
        for (int turn = 0; turn < 150; turn++) {
            int id = 1 + random.nextInt(3);
            switch (random.nextInt(18)) {
                case 0, 1 -> history.setUp(id, true);
                case 2 -> history.setUp(id, false);
                case 3 -> history.nodes.remove(random.nextInt(8));
                case 4 -> history.want(random.nextBoolean() ? "app" : "base", random.nextInt(3) > 0);
                case 5 -> {
                    if (history.nodes.containsKey(id)) {
                        history.drain(id, random.nextBoolean());
                    }
                }
                case 6 -> {
                    int other = 1 + random.nextInt(3);
                    if (history.nodes.containsKey(id) && !history.nodes.containsKey(other)) {
                        history.renumber(id, other);
                    }
                }
                default -> history.step(random);
            }
        }
        List.copyOf(history.nodes.keySet()).forEach(id -> {
            history.setUp(id, true);
            history.drain(id, false);
        });
        history.settle();

        ClusterState state = history.state();
        assertThat(history.plan()).isEmpty();
        for (StepOwner owner : history.catalog.owners()) {
            assertThat(state.members(owner)).hasSize(state.wants(owner) ? history.nodes.size() : 0);
        }
        for (int id = 1; id <= 3; id++) {
            String node = " node-" + id;
            String told = history.ran.stream()
                    .filter(line -> line.startsWith("master core") && line.contains(node))
                    .map(line -> line.contains("newnode") ? "+" : "-")
                    .collect(joining());
            assertThat(told).matches(history.nodes.containsKey(id) ? "(\\+-)*\\+" : "(\\+-)*");
        }
    }
}
