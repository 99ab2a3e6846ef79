package org.scmt.daemon.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Layout;
import org.scmt.api.base.SettingsCalls;
import org.scmt.daemon.base.config.CurrentSettings;
import org.scmt.daemon.recovery.standby.Standby;
import org.scmt.invoked.InvokedClient;
import org.scmt.invoked.server.InvokedServer;

class SettingsReloadTest {
    final List<String> warnings = new CopyOnWriteArrayList<>();

    @TempDir
    Path root;

    Layout layout;
    CurrentSettings settings;
    SettingsReload reload;

    @BeforeEach
    void start() throws IOException {
        layout = new Layout(root);
        saveParallel("3");
        settings = new CurrentSettings(layout.etc());
        reload = new SettingsReload(settings, warnings::add);
    }

    void saveParallel(String value) {
        Fixtures.write(
                layout.etc().resolve("scmt.yaml"), "cluster: {interface: eth1}\nsteps: {parallel: " + value + "}");
    }

    @Test
    void aFaultFailsEachReloadAndIsWarnedOfOnceUntilItReturns() {
        saveParallel("many");
        assertThatThrownBy(reload::now).hasMessageContaining("scmt.yaml:2");
        reload.rescan();
        reload.rescan();
        assertThatThrownBy(reload::now).hasMessageContaining("scmt.yaml:2");
        assertThat(warnings).singleElement().asString().contains("scmt.yaml:2", "last valid settings stay in use");

        saveParallel("4");
        reload.now();
        saveParallel("many");
        reload.rescan();
        reload.rescan();
        assertThat(warnings).hasSize(2);
    }

    @Test
    void aStandbyReloadsForRootAlone() throws IOException {
        Fixtures.write(layout.adminToken(), "roots\n");
        StandbyService service = new StandbyService(reload, new Standby(layout, settings.get(), why -> {}));
        saveParallel("4");
        try (InvokedServer server =
                        new InvokedServer(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), service);
                InvokedClient client = new InvokedClient(server.address(), null)) {
            assertThatThrownBy(() -> client.call("other", SettingsCalls.RELOAD, new Arguments.Nothing(), note -> {}))
                    .hasMessageContaining("This master is the standby");
            assertThat(settings.get().steps().parallel()).isEqualTo(3);
            client.call("roots", SettingsCalls.RELOAD, new Arguments.Nothing(), note -> {});
            assertThat(settings.get().steps().parallel()).isEqualTo(4);
        }
    }
}
