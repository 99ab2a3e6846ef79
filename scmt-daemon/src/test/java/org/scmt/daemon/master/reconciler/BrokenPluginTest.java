package org.scmt.daemon.master.reconciler;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.plugins.Install;
import org.scmt.daemon.master.scopes.NodeScope;

/** The plugin app requires library, which requires base. Only app is installed by name, as a cluster file does it. */
class BrokenPluginTest extends LocalCluster {
    @BeforeEach
    void installApp() throws IOException {
        step("plugins/base/device.init.d/10.sh", "echo installed >>LOG");
        step("plugins/base/device.uninstall.d/10.sh", "echo uninstalled >>LOG");
        step("plugins/library/plugin.yaml", "requires: [base]");
        step("plugins/app/plugin.yaml", "{requires: [library], settings: {password: ''}, secrets: [password]}");
        installs.save(List.of(new Install(
                "app", Install.DesiredState.INSTALLED, Map.of("password", "hunter2"), NodeScope.EVERYWHERE)));
        join(1);
        assertThat(settle()).containsExactly("installed");
        scanner.rescanThoseInUse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "requires: [library",
                "",
                "requires: [librray]",
                "{require: [library], settings: {password: ''}, secret: [password]}"
            })
    void aTypoUninstallsNothingAndShowsNoSecret(String manifest) throws IOException {
        step("plugins/app/plugin.yaml", manifest);
        assertNothingIsLost();
    }

    @ParameterizedTest
    @ValueSource(strings = {"app", "library", "library/plugin.yaml"})
    void neitherDoesAFolderOrFileThatIsGone(String path) throws IOException {
        Files.move(root.resolve("etc/scmt/plugins/" + path), root.resolve("moved"));
        assertNothingIsLost();
    }

    @Test
    void aValidEditCounts() throws IOException {
        step("plugins/app/plugin.yaml", "requires: [library");
        scanner.rescanThoseInUse();
        step("plugins/app/plugin.yaml", "requires: []");
        assertThat(settle()).containsExactly("installed", "uninstalled");
    }

    @Test
    void aBrokenPluginCanBeUninstalled() throws IOException {
        step("plugins/app/plugin.yaml", "requires: [library");
        installs.save(List.of(installs.find("app").orElseThrow().with(Install.DesiredState.UNINSTALLED)));
        assertThat(settle()).containsExactly("installed", "uninstalled");
    }

    private void assertNothingIsLost() throws IOException {
        scanner.rescanThoseInUse();
        stop();
        start();
        assertThat(settle()).containsExactly("installed");
        ClusterState state = reconciler.state();
        assertThat(state.catalog().get("app").problems()).isNotEmpty().doesNotHaveDuplicates();
        assertThat(state.secrets().hideIn("it is hunter2")).isEqualTo("it is ***");
    }
}
