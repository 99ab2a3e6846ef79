package org.scmt.daemon.nodes.links;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.command.AbstractCommandSupport;
import org.apache.sshd.server.keyprovider.SimpleGeneratorHostKeyProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Layout;
import org.scmt.api.base.Mac;
import org.scmt.api.base.Program;
import org.scmt.api.base.ShellWords;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.config.Credential;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.nodes.devices.Devices;
import org.scmt.daemon.nodes.devices.Enrolment;
import org.scmt.daemon.remote.shell.Scripts;
import org.scmt.daemon.remote.ssh.Ssh;

/** The first login and the enrolment, over real SSH on loopback. The board's programs are stand-ins that only answer. */
class EnrolmentTest {
    static final Mac MAC = new Mac(1);
    static final String HOST_KEY = "ssh-ed25519 " + "A".repeat(68);

    final List<String> passwordsTried = new CopyOnWriteArrayList<>();
    final List<String> ran = new CopyOnWriteArrayList<>();
    final Set<Credential> refused = new HashSet<>();
    volatile String password = "second";
    volatile String facts = "system debian 12\nmac " + MAC;
    volatile String failsAt = "nothing";

    Scripts scripts;
    Database database;
    Devices devices;
    SshServer board;
    Ssh ssh;
    Enroller enroller;

    @BeforeEach
    void start(@TempDir Path root) throws IOException {
        Layout layout = new Layout(root);
        scripts = Fixtures.scripts();
        Fixtures.write(layout.credentials(), "- {user: pi, password: first}\n- {user: pi, password: second}\n");
        Files.createDirectories(layout.privateKey().getParent());
        Program.run(
                "ssh-keygen",
                "-q",
                "-t",
                "ed25519",
                "-N",
                "",
                "-f",
                layout.privateKey().toString());
        database = Database.embedded(root.resolve("database"));
        EventLog events = new EventLog(database);
        devices = Fixtures.devices(database, events, () -> {});
        devices.noteLease(MAC, Ipv4.parse("10.46.0.1"));
        ssh = new Ssh(Optional.empty());
        enroller = new Enroller(ssh, new Keyring(layout, events), scripts, devices, "c", address -> false);

        board = SshServer.setUpDefaultServer();
        board.setHost("127.0.0.1");
        board.setKeyPairProvider(new SimpleGeneratorHostKeyProvider());
        board.setPasswordAuthenticator((user, given, session) -> passwordsTried.add(given) && given.equals(password));
        board.setCommandFactory((channel, line) -> new Answer(line));
        board.start();
    }

    @AfterEach
    void stop() throws Exception {
        ssh.close();
        board.stop(true);
        database.close();
    }

    final class Answer extends AbstractCommandSupport {
        Answer(String line) {
            super(line, null);
        }

        @Override
        public void run() {
            String line = new String(
                    Base64.getDecoder().decode(getCommand().replaceFirst("(?s).*?eval .*?echo (\\S+) .*", "$1")),
                    UTF_8);
            String what = line.contains(ShellWords.quote(List.of(scripts.facts())))
                    ? "facts"
                    : line.replaceFirst("(?s).*'(prepare|commit|true)'(?: '[^']*')?$", "$1");
            ran.add(what);
            try {
                getOutputStream().write((what.equals("facts") ? facts : "host-key " + HOST_KEY).getBytes(UTF_8));
                getOutputStream().flush();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            onExit(what.equals(failsAt) ? 1 : 0);
        }
    }

    Enrolment enrol() throws LoginFailure {
        return enroller.enrol(
                MAC, new InetSocketAddress(InetAddress.getLoopbackAddress(), board.getPort()), false, refused);
    }

    @Test
    void credentialsAreTriedInOrderAndARefusedOneGoesLastNextTime() throws LoginFailure {
        assertThat(enrol()).extracting(Enrolment::id, Enrolment::hostKey).containsExactly(1, HOST_KEY);
        assertThat(passwordsTried).containsSubsequence("first", "second");
        assertThat(ran).containsExactly("true", "facts", "prepare", "commit");

        passwordsTried.clear();
        enrol();
        assertThat(passwordsTried).containsOnly("second");
    }

    @Test
    void aBoardThatNothingOpensNeedsAnAdminAndGetsNoId() {
        password = "its own";

        assertThatExceptionOfType(LoginFailure.class)
                .isThrownBy(this::enrol)
                .matches(LoginFailure::needsAdmin)
                .withMessageStartingWith("No credential works");
        assertThat(devices.all().get(0).enrolment()).isNull();
    }

    @ParameterizedTest
    @CsvSource({"mac 00:00:00:00:00:09,Another board", "lacks systemd,not supported"})
    void theWrongBoardIsLeftUntouched(String report, String message) {
        facts = report;

        assertThatThrownBy(this::enrol).hasMessageContaining(message);
        assertThat(ran).containsExactly("true", "facts");
        assertThat(devices.all().get(0).enrolment()).isNull();
    }

    @Test
    void anEnrolmentThatIsCutShortIsRepeatedForTheSameNode() throws LoginFailure {
        failsAt = "commit";
        assertThatThrownBy(this::enrol).hasMessageContaining("Enrolment failed");
        Enrolment half = devices.all().get(0).enrolment();

        failsAt = "nothing";
        Enrolment whole = enrol();

        assertThat(List.of(whole.key(), whole.id())).containsExactly(half.key(), half.id());
        assertThat(whole.serial()).isNotEqualTo(half.serial());
    }
}
