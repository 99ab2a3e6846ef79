package org.scmt.daemon.remote.ssh;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.util.Map;
import org.scmt.daemon.app.Fixtures;

/** A real OpenSSH server on loopback, which has only an Ed25519 host key. */
public record LoopbackSshd(Process process, InetSocketAddress address, KeyPair hostKey) implements AutoCloseable {
    public static LoopbackSshd start(Path directory, Path authorizedKeys) throws IOException {
        KeyPair hostKey = makeKey(directory.resolve("host"));
        InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), Fixtures.freePort());
        Path config = Fixtures.write(
                directory.resolve("config"),
                String.join(
                        "\n",
                        "ListenAddress 127.0.0.1:" + address.getPort(),
                        "HostKey " + directory.resolve("host"),
                        "AuthorizedKeysFile " + authorizedKeys,
                        "PasswordAuthentication no",
                        "KbdInteractiveAuthentication no",
                        "StrictModes no",
                        "PidFile none"));
        if (System.getProperty("user.name").equals("root")) {
            Files.createDirectories(Path.of("/run/sshd"));
        }
        Process process = Fixtures.serve(
                address.getPort(),
                directory.resolve("log"),
                System.getenv().getOrDefault("SCMT_TEST_SSHD", "/usr/sbin/sshd"),
                "-D",
                "-e",
                "-f",
                config.toString());
        return new LoopbackSshd(process, address, hostKey);
    }

    static KeyPair makeKey(Path file) throws IOException {
        assertThat(Fixtures.run(Map.of(), "ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", file.toString())
                        .exit())
                .isZero();
        return Ssh.readKey(file);
    }

    @Override
    public void close() {
        process.destroy();
    }
}
