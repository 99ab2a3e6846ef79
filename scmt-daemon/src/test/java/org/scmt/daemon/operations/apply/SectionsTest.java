package org.scmt.daemon.operations.apply;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.io.FileUtils;
import org.jdbi.v3.core.JdbiException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.scmt.api.base.Gzip;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Mac;
import org.scmt.api.nodes.Health;
import org.scmt.api.operations.ApplyCalls;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.database.TransactionPart;
import org.scmt.daemon.master.actions.UninstallLosses;
import org.scmt.daemon.master.netboot.Image;
import org.scmt.daemon.master.netboot.NodeRoot;
import org.scmt.daemon.master.netboot.Platform;
import org.scmt.daemon.master.plugins.InstallRequest;
import org.scmt.daemon.master.reconciler.DoctorSteps;
import org.scmt.daemon.master.reconciler.ReadOnlySteps;
import org.scmt.daemon.master.reconciler.RunningJobs;
import org.scmt.daemon.master.reports.PluginReport;
import org.scmt.daemon.master.users.User;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.nodes.devices.Facts;

class SectionsTest extends AppliedCluster {
    static final String KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA";
    static final String WHOLE = """
            # yaml-language-server: $schema=/usr/share/scmt/examples/clusters/schema.json
            # Edit this file, and then run: sudo scmt apply FILE

            nodes:
              "00:00:00:00:00:07": {id: 1}
              "00:00:00:00:00:05": {id: 2}
              "00:00:00:00:00:06": {id: 9}

            groups:
              my_left: node-[1-2]
              pi5: model=*Pi 5*

            plugins:
              app:
                on: "@my_left!node-2"
                settings: {password: {file: secrets/app.password}, port: 8080}

            packages:
              - {names: [jq, tmux], on: "@pi5"}

            files:
              - path: /etc/motd
                on: "@pi5"
                mode: 600
                owner: ada:adm
                restart: cron
                template: |
                  I am {{SCMT_NODE_NAME}}.
              - {path: /etc/secret, on: "@pi5", content: {env: TOKEN}}

            services:
              - {name: cron, state: stopped, on: "@pi5"}

            users:
              a_b: {uid: 3007}
              ada:
                uid: 3001
                keys:
                  - %s

            queues:
              default: {}
              long: {weight: 3, max-time: 1d12h, max-cores: 8}

            policies:
              - nodes: node-[2,9]
                text: |
                  joblimit 2
            """.formatted(KEY);

    void applyWhole() throws IOException {
        found.put("file:secrets/app.password", Gzip.pack("\ufeffhunter2\r\n".getBytes(UTF_8)));
        found.put("env:TOKEN", Gzip.pack("swordfish".getBytes(UTF_8)));
        assertThat(apply(WHOLE)).isNotEmpty().noneMatch(line -> line.contains("hunter2") || line.contains("swordfish"));
    }

    @Test
    void aBlankClusterExportsTheFileThatItWasGivenBeforeAndAfterItsBoardsCome() throws IOException {
        applyWhole();
        assertThat(sections.export()).isEqualTo(WHOLE);
        assertThat(installs.all().get("app").settings()).containsEntry("password", "hunter2");

        restart();
        List.of(5, 6, 7).forEach(this::join);

        assertThat(settle()).containsExactly("+node-1");
        assertThat(sections.export()).isEqualTo(WHOLE);
        assertThat(devices.presets().expected()).isEmpty();
        assertThat(apply(WHOLE, true)).isEmpty();
    }

    @Test
    void anExportAppliesWithoutItsSecrets() throws IOException {
        applyWhole();
        found.clear();
        assertThat(compare(sections.export(), true).isEmpty()).isTrue();
        assertThatThrownBy(() -> apply(WHOLE.replace("secrets/app", "secrts/app")))
                .hasMessageContaining("f:16: There is no file");
    }

    @Test
    void aSettingFromAReferenceIsShownNowhereUntilItIsGivenPlainly() throws IOException {
        found.put("env:PORT", Gzip.pack("31337".getBytes(UTF_8)));
        assertThat(apply("plugins: {app: {settings: {port: {env: PORT}}}}")).noneMatch(line -> line.contains("31337"));
        restart();
        assertThat(sections.export()).contains("port: {env: PORT}").doesNotContain("31337");
        assertThat(reconciler.state().secrets().hideIn("on 31337")).isEqualTo("on ***");
        assertThat(new PluginReport(reconciler.status())
                        .of(scanner.catalog().get("app"), true)
                        .settings())
                .containsEntry("port", "***");

        found.clear();
        assertThat(apply(sections.export())).singleElement().asString().contains("keeps its value");
        installs.save(new InstallRequest(scanner.catalog(), installs.all(), List.of("app"))
                .installs(Map.of("password", "x"), Optional.empty()));
        assertThat(sections.export()).contains("port: {env: PORT}");
        assertThat(apply("plugins: {app: {settings: {port: 31337}}}"))
                .contains("change plugin app: setting port changes");
        assertThat(sections.export()).contains("port: 31337");
    }

    @Test
    void onlyTheNodesThatLoseAPluginAreAskedForTheirJobs() throws IOException {
        step("plugins/app/device.jobs.d/10.sh", "echo \"a job on $SCMT_NODE_NAME\"");
        List.of(1, 2, 3).forEach(this::join);
        apply("groups: {left: 'node-[1-3]'}\nplugins: {app: {on: '@left'}}");
        settle();
        UninstallLosses losses = new UninstallLosses(new RunningJobs(new ReadOnlySteps(shells)), List::of);
        Function<String, List<String>> jobs = yaml -> {
            Sections.Comparison comparison = comparison(yaml, true);
            return losses.between(comparison.before(), comparison.after()).jobs();
        };
        assertThat(jobs.apply("groups: {left: 'node-[1-2]'}")).containsExactly("a job on node-3");
        assertThat(jobs.apply("plugins: {app: {on: 'node-[2-3]'}}")).containsExactly("a job on node-1");
        assertThat(jobs.apply("plugins: {}")).hasSize(3);
        assertThat(jobs.apply("plugins: {app: {settings: {port: 1}}}")).isEmpty();
    }

    @Test
    void imagesAreExportedAsGivenAndOneThatIsInUseKeepsItsSource() throws IOException {
        String images = """
         images:
           debian: {build: arm64, suite: trixie, on: "@left"}
           pi: {from: /srv/pi.img.xz, default: true}
         """;
        join(1);
        apply("groups: {left: node-1}\n" + images);
        restart();
        assertThat(sections.export()).contains(images);
        netboot.changeImages(all ->
                all.put("pi", all.get("pi").unpacked(new Image.Contents(Platform.RASPBERRY_PI, 1, 1), "a".repeat(64))));
        netboot.changeRoots(roots -> roots.put("key", NodeRoot.fresh("key", "pi", "")));
        assertThat(compare(images, true).isEmpty()).isTrue();
        assertThatThrownBy(() -> apply(images.replace("pi.img", "new.img")))
                .hasMessageContaining("f:3: Nodes use the image pi");
        assertThatThrownBy(() -> apply("images: {}", true)).hasMessageContaining("Reimage them first");
        assertThatThrownBy(() -> apply("images: {x: {from: 'https://u:hush@host/a.img'}}"))
                .hasMessageNotContaining("hush");
    }

    @Test
    void aListOfFaultsThatIsCutOffSaysSo() {
        assertThatThrownBy(() -> apply("packages:\n" + "  - {names: [tmux-]}\n".repeat(101)))
                .hasMessageContaining("too many faults to list");
        assertThatThrownBy(() -> apply("packages:\n" + "  - {names: [tmux-]}\n".repeat(100)))
                .hasMessageContaining("has 100 faults");
    }

    @Test
    void everyFaultIsNamedWithItsLineAndNothingIsStored() {
        join(1);
        String before = sections.export();
        assertThatThrownBy(() -> apply("""
                        nodes:
                          00:00:00:00:00:02: {id: 1}
                          no-mac: {id: 2}
                        groups:
                          good: node-1x
                          hot: temp>70
                          up: ""
                        plugins:
                          ap: {}
                          app: {on: "@down", settings: {prot: 1}}
                        packages:
                          - {names: [tmux-], onn: x}
                        files:
                          - {path: /etc/../x, mode: 999, template: "{{HOME}}"}
                          - {path: /cluster/home/ada/x, content: {env: UNSET}}
                        services:
                          - {name: ssh, state: stopped, on: }
                        users:
                          odroid: {}
                          ada: {uid: 3500, keys: [nonsense]}
                        queues:
                          q: {weight: 0, default-time: 2h, max-time: 1h}
                        policies:
                          - {nodes: node-7, text: of}
                        """))
                .satisfies(refusal -> assertThat(refusal.getMessage()
                                .lines()
                                .skip(1)
                                .map(line -> Integer.valueOf(line.split(":", 3)[1])))
                        .as(refusal.getMessage())
                        .containsExactly(
                                2, 3, 5, 6, 7, 9, 10, 10, 12, 12, 14, 14, 14, 15, 15, 17, 17, 19, 20, 20, 22, 22, 24,
                                24));
        assertThat(sections.export()).isEqualTo(before);
    }

    @Test
    void aFailedTransactionLeavesEveryStoreAsItWas() throws IOException {
        String before = sections.export();
        // The policies are written last.
        database.write(sql -> sql.execute("ALTER TABLE policies RENAME TO gone"));
        assertThatThrownBy(this::applyWhole).isInstanceOf(JdbiException.class);
        database.write(sql -> sql.execute("ALTER TABLE gone RENAME TO policies"));

        assertThat(sections.export()).isEqualTo(before);
        restart();
        assertThat(sections.export()).isEqualTo(before);
    }

    @Test
    void onlyPruneRemovesAndOnlyInTheFilesSections() throws IOException {
        applyWhole();
        String smaller = "users: {ada: {}}\npackages: []\nplugins: {app: {on: '@my_left!node-2'}}";

        assertThat(apply(smaller)).singleElement().asString().startsWith("note Not in the file");
        assertThat(sections.export()).isEqualTo(WHOLE);

        assertThat(apply(smaller, true).stream().filter(line -> line.startsWith("remove")))
                .containsExactly(
                        "remove setting app.password",
                        "remove setting app.port",
                        "remove package jq",
                        "remove package tmux",
                        "remove keys of ada",
                        "remove user a_b");
        assertThat(users.all())
                .map(User::desiredState)
                .containsExactly(User.DesiredState.REMOVED, User.DesiredState.PRESENT);
        assertThat(sections.export())
                .contains("/etc/motd", "long:", "joblimit", "my_left:")
                .doesNotContain("tmux");
    }

    @Test
    void aGroupThatAScopeFollowsIsNotPruned() throws IOException {
        applyWhole();
        assertThatThrownBy(() -> apply("groups: {pi5: model=*Pi 5*}", true)).hasMessageContaining("still on @my_left");
    }

    @Test
    void aScopeFollowsItsGroupThroughARenumberingAndIgnoresAPulledCable() throws IOException {
        List.of(1, 2).forEach(this::join);
        apply("groups: {left: node-1}\nplugins: {app: {on: '@left'}}");
        assertThat(settle()).containsExactly("+node-1");

        devices.setHealth(new Mac(1), Health.DOWN);
        settle();
        devices.setHealth(new Mac(1), Health.UP);
        assertThat(settle()).containsExactly("+node-1");

        assertThat(apply("groups: {left: node-2}"))
                .contains(
                        "change group left: node-1 -> node-2", "effect Removing from node-1: plugin base, plugin app");
        assertThat(settle()).containsExactlyInAnyOrder("+node-1", "-node-1", "+node-2");

        TransactionPart.commit(database, devices.renumbering(devices.all().get(1), 5));
        assertThat(settle()).endsWith("+node-5").doesNotContain("-node-2", "-node-5");
        assertThat(sections.export()).contains("left: node-5");
    }

    @Test
    void aGroupOfFactsTakesInLaterBoardsAndLetsGoOfOneThatChanges() throws IOException {
        apply("groups: {pi5: model=*Pi 5* and cores>=4}\nplugins: {app: {on: '@pi5'}}");
        List.of(1, 2).forEach(this::join);
        devices.recognise(new Mac(2), Ipv4.parse("10.46.1.3"), Facts.parse("cores 4\nmodel Raspberry Pi 5 Model B"));
        assertThat(settle()).containsExactly("+node-2");

        devices.recognise(new Mac(2), Ipv4.parse("10.46.1.3"), Facts.parse("cores 4\nmodel Raspberry Pi 4 Model B"));
        assertThat(settle()).containsExactly("+node-2", "-node-2");
    }

    @Test
    void theFilesNamesMeanItsIdsEvenBeforeTheNodesHaveMoved() throws IOException {
        List.of(1, 2).forEach(this::join);
        String swapped = "nodes: {'0:0:0:0:0:1': {id: 2}, 00-00-00-00-00-02: {id: 1}}\nplugins: {app: {on: node-1}}";

        assertThat(compare(swapped, false).moves())
                .map(line -> line.text() + " " + line.id())
                .containsExactly("00:00:00:00:00:01 2", "00:00:00:00:00:02 1");
        apply(swapped);
        assertThat(settle()).containsExactly("+node-2");
    }

    @Test
    void noOtherBoardTakesTheIdOfAnExpectedOne() {
        apply("nodes: {'00:00:00:00:00:09': {id: 1}}");
        join(1);
        devices.noteLease(new Mac(9), Ipv4.parse("10.46.0.9"));

        assertThat(node(1).name()).isEqualTo("node-2");
        assertThat(devices.find(new Mac(9)).orElseThrow().admissionState()).isEqualTo(Device.AdmissionState.ADMITTED);
    }

    @Test
    void scopesThatDependOnEachOtherAreRefused() {
        step("plugins/other/plugin.yaml", "description: other");
        assertThatThrownBy(() -> apply("plugins:\n  app: {on: '@other'}\n  other: {on: '@app'}"))
                .hasMessageContaining("f:3: A scope cannot follow @app");
    }

    @ParameterizedTest
    @ValueSource(strings = {"home-lab", "class", "thesis"})
    void theExamplesFitABlankCluster(String example) throws IOException {
        FileUtils.copyDirectory(
                Fixtures.PROJECT.resolve("plugins").toFile(),
                root.resolve("etc/scmt/plugins").toFile());
        scanner.rescan();
        assertThat(compare(Files.readString(Fixtures.PROJECT.resolve("examples/clusters/" + example + ".yaml")), false)
                        .textsOf(ApplyCalls.Kind.ADD))
                .hasSizeGreaterThan(8);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/etc/hosts",
                "/etc/sudoers.d/scmt",
                "/etc/ssh/sshd_config.d/scmt.conf",
                "/etc/apt/apt.conf.d/60scmt"
            })
    void aFileThatScmtWritesIsRefused(String path) {
        assertThatThrownBy(() -> apply("files: {content: x, path: " + path + "}"))
                .hasMessageContaining("by SCMT");
    }

    @Test
    void aNodeOnWhichAPluginIsRefusedIsNamedAndRunsNoStepOfIt() {
        step("plugins/rpm/plugin.yaml", "packages: {dnf: [make]}");
        step("plugins/rpm/device.doctor.d/10-fail.sh", "exit 1");
        join(1);

        assertThat(apply("plugins: {rpm: {}}")).anyMatch(line -> line.contains("rpm is refused on node-1"));
        assertThat(new DoctorSteps(new ReadOnlySteps(shells)).findings(reconciler.state(), host -> true))
                .isEmpty();
    }
}
