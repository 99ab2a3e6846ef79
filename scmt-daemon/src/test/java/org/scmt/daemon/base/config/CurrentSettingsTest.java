package org.scmt.daemon.base.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.config.CurrentSettings.Problem;
import org.scmt.invoked.Refusal;

class CurrentSettingsTest {
    /** The value of steps.parallel after each change. */
    final List<Integer> changes = new ArrayList<>();

    @TempDir
    Path etc;

    CurrentSettings settings;

    @BeforeEach
    void start() throws IOException {
        Fixtures.write(etc.resolve("scmt.yaml"), "cluster: {interface: eth1}");
        save("steps: {parallel: 3}");
        settings = new CurrentSettings(etc);
        settings.onChange(() -> changes.add(settings.get().steps().parallel()));
    }

    Path save(String text) {
        return Fixtures.write(etc.resolve("conf.d/mine.yaml"), text);
    }

    List<Problem> scanTwice() {
        settings.rescan();
        return settings.rescan();
    }

    @Test
    void anEditAndADeletionTakeEffectAndACommentIsNoChange() throws IOException {
        save("steps: {parallel: 20}");
        assertThat(scanTwice()).isEmpty();
        Path file = save("steps: {parallel: 20} # enough");
        scanTwice();
        Files.delete(file);
        scanTwice();
        assertThat(changes).containsExactly(20, 64);
    }

    @Test
    void aFileThatIsMissingOrHalfSavedForOneScanChangesNothing() throws IOException {
        Files.delete(etc.resolve("conf.d/mine.yaml"));
        settings.rescan();
        settings.problems();
        save("steps:\n  parallel: 1");
        settings.rescan();
        save("steps:\n  parallel: 100");
        scanTwice();
        assertThat(changes).containsExactly(100);
    }

    @Test
    void aFileThatStaysEmptyIsAFaultAlsoAfterARestart() {
        save("");
        scanTwice();
        assertThat(scanTwice()).singleElement().asString().contains("mine.yaml: is empty");
        assertThatThrownBy(() -> new CurrentSettings(etc)).hasMessageContaining("mine.yaml: is empty");
        assertThat(changes).isEmpty();
    }

    @Test
    void aFaultKeepsAllTheLastValidSettingsUntilItIsFixed() {
        save("steps: {parallel: 5}\nbackup: {keep: many}");
        assertThat(settings.problems()).singleElement().asString().contains("mine.yaml:2: backup.keep: 'many'");
        assertThat(settings.reload()).isEqualTo(settings.problems());
        assertThat(changes).isEmpty();
        save("steps: {parallel: 5}");
        assertThat(scanTwice()).isEmpty();
        assertThat(changes).containsExactly(5);
    }

    @Test
    void theFixedSettingsKeepTheirValuesAndAreNamedWithoutThem() {
        Settings before = settings.get();
        save("""
                cluster: {name: b, interface: eth2, allow-default-route: yes, network: 10.9.0.0/16, node-prefix: pi}
                database: {url: "jdbc:mysql://db/scmt", password: hush}
                standby: {address: 10.9.255.1}
                steps: {parallel: 3}
                """);
        assertThat(settings.reload())
                .map(problem -> problem.cause()
                        .replaceFirst(" cannot change while scmtd runs, so its old value stays in use.", ""))
                .containsExactly(
                        "The database",
                        "cluster.allow-default-route",
                        "cluster.base-address",
                        "cluster.interface",
                        "cluster.name",
                        "cluster.network",
                        "cluster.node-prefix",
                        "standby.address");
        assertThat(settings.get()).isEqualTo(before);
    }

    @Test
    void everyOtherSettingChangesEvenBesideAFixedOne() throws IOException {
        String others = """
                master: {compute: true}
                admission: approve
                shared: {mode: external}
                dhcp: {server: kea}
                remote: {address: 0.0.0.0}
                backup: {folder: /media, keep: 1}
                steps: {parallel: 2, time-limit: 9}
                log: {level: debug}
                alerts: {email: a@example.org, rules: {hot: off}}
                """;
        save(others);
        Settings wanted = SettingsReader.read(etc);
        save(others + "cluster: {name: other}");
        assertThat(settings.reload()).hasSize(1);
        assertThat(settings.get()).isEqualTo(wanted);
    }

    @Test
    void anExternalDhcpServerNeedsARestart() {
        save("dhcp: {server: external}\ncluster: {base-address: 10.46.1.1}");
        assertThat(settings.reload()).singleElement().asString().contains("dhcp.server", "systemctl restart scmtd");
        assertThat(settings.get().cluster().addresses().server()).isEqualTo(Settings.DhcpServer.ISC);
    }

    @Test
    void aSettingThatCannotTakeEffectIsAProblemUntilItCan() {
        AtomicBoolean taken = new AtomicBoolean(true);
        settings.keepApplied(() -> {
            if (taken.get()) {
                throw Refusal.failed("The port is taken.");
            }
        });
        assertThat(settings.problems()).map(Problem::cause).containsExactly("The port is taken.");
        assertThat(settings.reload()).hasSize(1);
        taken.set(false);
        assertThat(settings.rescan()).isEmpty();
    }

    @Test
    void aFaultNeverQuotesASecretFromTheWrongLine() {
        save("smtp:\n  from: a@example.org\n    password:hush\nalerts:\n  email: https://chat.example.org/hush");
        assertThat(settings.reload())
                .hasSize(2)
                .noneMatch(problem -> problem.sentence().contains("hush"));
    }
}
