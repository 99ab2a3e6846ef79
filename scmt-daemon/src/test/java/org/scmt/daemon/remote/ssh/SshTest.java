package org.scmt.daemon.remote.ssh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.KeyPair;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.operations.exec.RunsContract;
import org.scmt.daemon.remote.shell.Duplex;
import org.scmt.daemon.remote.shell.Launcher;
import org.scmt.daemon.remote.shell.Result;
import org.scmt.daemon.remote.shell.ShellContract;

/** Against a real OpenSSH server on loopback. */
class SshTest extends ShellContract {
    static final Duration LIMIT = Duration.ofSeconds(30);
    static LoopbackSshd sshd;
    static Ssh ssh;
    static InetSocketAddress address;
    static KeyPair hostKey;
    static KeyPair userKey;

    @BeforeAll
    static void startSshd(@TempDir Path directory) throws IOException {
        userKey = LoopbackSshd.makeKey(directory.resolve("user"));
        sshd = LoopbackSshd.start(directory, directory.resolve("user.pub"));
        hostKey = sshd.hostKey();
        address = sshd.address();
        ssh = new Ssh(Optional.empty());
    }

    @AfterAll
    static void stopSshd() {
        ssh.close();
        sshd.close();
    }

    static Session open(KeyPair key, KeyPair pinned) throws SshFailure {
        return ssh.open(
                address,
                new Ssh.Login(System.getProperty("user.name"), List.of(key), null, Ssh.format(pinned.getPublic())));
    }

    @Override
    protected Launcher launcher() throws IOException {
        return open(userKey, hostKey)::start;
    }

    @Nested
    class Commands extends RunsContract {
        @Override
        protected Duplex.Starter starter() throws IOException {
            return new Channels(SshTest.open(userKey, hostKey), () -> SshTest.open(userKey, hostKey));
        }
    }

    @Test
    void eachKindOfFailureIsToldApart() throws IOException {
        InetSocketAddress closed = new InetSocketAddress(address.getAddress(), Fixtures.freePort());
        assertThatThrownBy(() -> open(userKey, userKey)).hasMessage("WRONG_HOST");
        assertThatThrownBy(() -> open(hostKey, hostKey)).hasMessage("REFUSED");
        assertThatThrownBy(() -> ssh.open(address, new Ssh.Login("x", List.of(hostKey), "x", null)))
                .hasMessage("KEYS_ONLY");
        assertThat(ssh.hostKeyOf(address)).isEqualTo(Ssh.format(hostKey.getPublic()));
        assertThatThrownBy(() -> ssh.open(closed, new Ssh.Login("x", List.of(), "x", null)))
                .hasMessage("NO_SSH");
    }

    @Test
    void wordsAndInputArriveAsTheyWere() throws IOException {
        try (Session session = open(userKey, hostKey)) {
            Result result = session.run(
                    List.of("sh", "-c", "printf '[%s]' \"$@\"; cat; exit 4", "sh", "it's", "$HOME `id`", "", "a\nb"),
                    "input",
                    LIMIT);
            assertThat(result.exit()).isEqualTo(4);
            assertThat(result.output()).startsWith("[it's][$HOME `id`][][a\nb]input");
        }
    }

    @Test
    void aSessionOutlastsMoreCommandsThanItMayHaveChannels() throws IOException {
        try (Session session = open(userKey, hostKey)) {
            for (int count = 0; count < 15; count++) {
                assertThat(session.run(List.of("head", "-c", "200000", "/dev/zero"), "", LIMIT)
                                .output())
                        .hasSizeLessThan(70_000);
            }
        }
    }

    @Test
    void sshdAnswersPings() throws IOException {
        try (Session session = open(userKey, hostKey)) {
            assertThat(session.wasHeard()).isFalse();
            session.ping();
            await().until(session::wasHeard);
        }
    }
}
