package org.scmt.daemon.recovery.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.scmt.api.base.Layout;
import org.scmt.api.monitoring.EventInfo;
import org.scmt.api.rpc.TokenInfo;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.config.Credential;
import org.scmt.daemon.base.config.CredentialsReader;
import org.scmt.daemon.base.config.SettingsReader;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.batch.jobs.BatchJob;
import org.scmt.daemon.batch.jobs.BatchStores;
import org.scmt.daemon.batch.jobs.JobState;
import org.scmt.daemon.batch.jobs.SubmissionInfo;
import org.scmt.daemon.batch.jobs.Sweep;
import org.scmt.daemon.batch.policies.Policies;
import org.scmt.daemon.master.ledger.Ledger;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.plugins.Install;
import org.scmt.daemon.master.plugins.Installs;
import org.scmt.daemon.master.scopes.NodeScope;
import org.scmt.daemon.master.users.User;
import org.scmt.daemon.master.users.Users;
import org.scmt.daemon.monitoring.delivery.Outbox;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.nodes.devices.NodeLabels;
import org.scmt.daemon.remote.ssh.Ssh;
import org.scmt.daemon.rpc.access.Tokens;

/** What each release stored must open whole in this one. lab/keep-release made the files, and shows what is in them. */
class ReleasesTest {
    @TempDir
    Path root;

    static List<File> releases() {
        return List.of(new File("src/test/resources/releases").listFiles());
    }

    @ParameterizedTest
    @MethodSource("releases")
    void itsDatabaseOpens(File release) throws IOException {
        Layout layout = new Layout(root);
        try (InputStream file =
                new GZIPInputStream(Files.newInputStream(release.toPath().resolve("scmt.mv.db.gz")))) {
            Files.copy(file, Files.createDirectories(layout.database()).resolve("scmt.mv.db"));
        }
        Files.createDirectories(layout.adminToken().getParent());
        assertWhole(layout);
    }

    @ParameterizedTest
    @MethodSource("releases")
    void itsBackupIsRestored(File release) throws IOException {
        Layout layout = new Layout(root);
        Fixtures.write(layout.etc().resolve("scmt.yaml"), "# The defaults.");
        Fixtures.write(root.resolve("sys/class/net/eth1/address"), "");
        new Restore(layout, Optional.empty(), false, () -> {})
                .from(release.toPath().resolve("backup.tar.gz"), true);

        assertWhole(layout);
        assertThat(SettingsReader.read(layout.etc()).cluster().networkInterface())
                .isEqualTo("eth1");
        assertThat(CredentialsReader.read(layout.credentials()))
                .map(Credential::user)
                .contains("odroid");
        assertThat(Ssh.format(Ssh.readKey(layout.privateKey()).getPublic())).startsWith("ssh-ed25519 ");
        assertThat(layout.data().resolve("state/slurm/export/slurm.conf"))
                .content()
                .contains("NodeName=node-2 ");
    }

    void assertWhole(Layout layout) throws IOException {
        try (Database database = Database.open(Optional.empty(), layout)) {
            assertNodes(database);
            assertWork(database);
            assertThat(new Installs(database, () -> {}).all().get("slurm"))
                    .isEqualTo(new Install(
                            "slurm", Install.DesiredState.INSTALLED, Map.of("slots", "2"), NodeScope.EVERYWHERE));
            assertThat(new Users(database, () -> {}).all())
                    .map(User::name, User::uid)
                    .containsExactly(tuple("ada", 3001));
            assertThat(new Tokens(layout, database).list())
                    .map(TokenInfo::name, TokenInfo::role)
                    .contains(tuple("ada", "user"), tuple("wall", "viewer"));
        }
    }

    void assertNodes(Database database) {
        EventLog events = new EventLog(database);
        assertThat(events.between(0, events.latest()))
                .map(EventInfo::kind, EventInfo::node)
                .containsSubsequence(tuple("connected", "node-1"), tuple("drained", "node-2"));

        List<Device> devices = Fixtures.devices(database, events, () -> {}).all();
        assertThat(devices)
                .map(Device::labels)
                .containsExactly(NodeLabels.NONE.withGroup("rack", true), NodeLabels.NONE.withDrained(true));

        List<Host> nodes =
                devices.stream().map(device -> Host.node(device, Fixtures.PLAN)).toList();
        assertThat(nodes)
                .map(Host::name, Host::mac)
                .containsExactly(tuple("node-1", "00:1e:06:30:0a:01"), tuple("node-2", "00:1e:06:30:0a:02"));
        Ledger ledger = new Ledger(database);
        assertThat(nodes).allSatisfy(node -> {
            assertThat(node.hostKey()).startsWith("ssh-ed25519 ");
            assertThat(ledger.page(node.target()).hasPassed("slurm")).isTrue();
            assertThat(ledger.runs(node.target())).map(run -> run.id().step()).contains("30-hostname.sh");
        });
        assertThat(new Policies(database).of(nodes.get(1)).orElseThrow().text()).contains("busyload 500");
    }

    void assertWork(Database database) {
        try (Outbox outbox =
                new Outbox(Outbox.Topic.JOB, database, new EventLog(database), "scmt", address -> Optional.empty())) {
            BatchStores batch = BatchStores.open(database, root, outbox, () -> {});
            assertThat(batch.queues().termsOf("class").weight()).isEqualTo(3);
            BatchJob job = batch.jobs().find(1).orElseThrow();
            assertThat(job.info())
                    .extracting(SubmissionInfo::user, SubmissionInfo::queue, SubmissionInfo::description)
                    .containsExactly("ada", "class", "Första försöket");
            assertThat(job.run().state()).isEqualTo(JobState.DONE);
            assertThat(batch.sweeps().get(1).tally()).isEqualTo(new Sweep.Tally(JobState.DONE, 3, 0, ""));
        }
    }
}
