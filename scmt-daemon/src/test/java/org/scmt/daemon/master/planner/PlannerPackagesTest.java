package org.scmt.daemon.master.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.scmt.daemon.master.steps.Trigger.DEVICE_INIT;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.common.Problem;
import org.scmt.daemon.master.plugins.Catalog;
import org.scmt.daemon.master.plugins.Install;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.scopes.NodeScope;
import org.scmt.daemon.nodes.devices.Facts;

/** node-1 has apt, node-2 has dnf, and node-3 has neither. */
class PlannerPackagesTest {
    static final StepOwner CORE = Simulation.owner("core", "", DEVICE_INIT);

    final Simulation cluster = new Simulation(CORE);

    PlannerPackagesTest() {
        join(1, "apt");
        join(2, "dnf");
        join(3, "none");
        cluster.settle();
    }

    void join(int id, String manager) {
        cluster.setUp(id, true);
        Host plain = host(id);
        Host host = new Host(
                plain.key(),
                plain.target(),
                id,
                plain.name(),
                plain.address(),
                plain.mac(),
                plain.hostKey(),
                Facts.parse("system some 1\npackages " + manager),
                Set.of());
        cluster.nodes.put(id, new Node(host, true, Node.Drain.NONE, false, 1, null));
    }

    Host host(int id) {
        return cluster.nodes.get(id).host();
    }

    /** Installs or edits the plugin app, and returns the nodes on which it ran a step. */
    List<String> install(String manifest, StepOwner... others) {
        List<StepOwner> plugins = new ArrayList<>(List.of(others));
        plugins.add(Fixtures.owner(
                "app",
                "plugin.yaml",
                manifest,
                "device.init.d/10.sh",
                "install_packages $SCMT_PACKAGES",
                "device.uninstall.d/10.sh",
                "true"));
        cluster.catalog = new Catalog(CORE, plugins);
        cluster.want("app", true);
        return cluster.settle().stream()
                .filter(line -> line.contains(" app "))
                .map(line -> line.substring(0, line.indexOf(" ")))
                .sorted()
                .toList();
    }

    Optional<String> refusal(int id) {
        return Planner.refusal(cluster.state(), cluster.catalog.get("app"), host(id))
                .map(Problem::sentence);
    }

    @Test
    void aPluginThatNamesNoPackagesGoesEverywhere() {
        assertThat(install("")).containsExactly("node-1", "node-2", "node-3");
    }

    @Test
    void aPluginIsRefusedByNameAndLeavesNoTaskWaiting() {
        assertThat(install("packages: {apt: [make]}")).containsExactly("node-1");
        join(4, "dnf");
        assertThat(cluster.settle()).containsExactly("node-4 core device.init 10.sh");
        assertThat(cluster.plan()).isEmpty();
        assertThat(cluster.state().members(CORE)).hasSize(4);
        assertThat(refusal(1)).isEmpty();
        assertThat(refusal(3).orElseThrow()).contains("app is refused on node-3", "without apt or dnf");
        assertThat(refusal(4).orElseThrow()).contains("app is refused on node-4 (some 1)", "no packages for dnf");

        cluster.installs.put(
                "app",
                new Install(
                        "app", Install.DesiredState.INSTALLED, Map.of(), NodeScope.ofNodes(List.of(host(1).key()))));
        assertThat(refusal(4)).isEmpty();
    }

    @Test
    void aRequirementWithoutPackagesRefusesItsDependants() {
        assertThat(install("requires: [base]", Simulation.owner("base", "packages: {dnf: [], none: []}")))
                .containsExactly("node-2", "node-3");
        assertThat(refusal(1).orElseThrow()).contains("base, which it requires, has no packages for apt");
    }

    @Test
    void aChangedListRunsAgainOnlyOnItsFamily() {
        install("packages: {apt: [g++], dnf: [gcc-c++]}");
        assertThat(install("packages: {apt: [g++], dnf: [gcc-c++, make]}")).containsExactly("node-2");
        assertThat(Variables.of(cluster.state(), new StepGroup(host(2), cluster.catalog.get("app"), DEVICE_INIT)))
                .containsEntry("SCMT_PACKAGES", "gcc-c++ make");
    }

    @Test
    void aFamilyThatIsLeftOutByMistakeLosesNothing() {
        install("packages: {apt: [g++], dnf: [gcc-c++]}");
        assertThat(install("packages: {dnf: [gcc-c++]}")).isEmpty();
        assertThat(cluster.state().members(cluster.catalog.get("app"))).hasSize(2);
    }
}
