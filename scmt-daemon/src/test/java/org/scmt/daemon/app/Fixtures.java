package org.scmt.daemon.app;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.RecoveryKey;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.api.nodes.Health;
import org.scmt.api.nodes.Phase;
import org.scmt.daemon.base.config.AddressPlan;
import org.scmt.daemon.base.config.AlertSettings;
import org.scmt.daemon.base.config.NetworkSettings;
import org.scmt.daemon.base.config.PowerSettings;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.base.config.Subnet;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.base.folders.Folder;
import org.scmt.daemon.base.folders.FolderFile;
import org.scmt.daemon.base.folders.FolderScanner;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.KeyMaterial;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.monitoring.delivery.Channel;
import org.scmt.daemon.monitoring.delivery.Notification;
import org.scmt.daemon.monitoring.delivery.Outbox;
import org.scmt.daemon.nodes.devices.Admission;
import org.scmt.daemon.nodes.devices.Devices;
import org.scmt.daemon.nodes.devices.Facts;
import org.scmt.daemon.remote.shell.Result;
import org.scmt.daemon.remote.shell.Scripts;

/** Small values that many tests need. */
public final class Fixtures {
    public static final Path PROJECT = Path.of("..").toAbsolutePath().normalize();
    public static final AddressPlan PLAN =
            new AddressPlan(Subnet.parse("10.46.0.0/16"), Ipv4.parse("10.46.1.1"), "node-", Settings.DhcpServer.ISC);
    public static final Settings SETTINGS = settingsOn(null);
    public static final Host MASTER = Host.master("1", PLAN.master(), "02:00:00:00:00:01", Facts.UNKNOWN);

    public static final KeyMaterial KEYS = new KeyMaterial(RecoveryKey.generate(), 0);

    private Fixtures() {}

    /** Of a cluster that has no users. */
    public static Settings settingsOn(Settings.DatabaseServer server) {
        return new Settings(
                new Settings.Cluster("scmt", "eth1", false, PLAN),
                false,
                Optional.empty(),
                Settings.SharedMode.EXTERNAL,
                Optional.ofNullable(server),
                new Settings.Steps(8, Duration.ofSeconds(30)),
                Optional.empty(),
                new AlertSettings(
                        List.of(), Optional.empty(), List.of(), new AlertSettings.Smtp("localhost", 25, "", "", "")),
                new Settings.Backup(Path.of("/nonexistent"), 0),
                Optional.empty(),
                new Settings.Log("info", "error"),
                PowerSettings.NONE,
                NetworkSettings.NONE,
                0);
    }

    public static Devices devices(Database database, EventLog events, Runnable changed) {
        return new Devices(database, events, PLAN, new Admission(database, Optional::empty, () -> false), changed);
    }

    /** From paths and contents, in turn. */
    public static Folder folder(String... pathsAndContents) {
        Map<String, FolderFile> files = new HashMap<>();
        for (int at = 0; at < pathsAndContents.length; at += 2) {
            files.put(
                    pathsAndContents[at],
                    new FolderFile.Small(0644, new String(pathsAndContents[at + 1].getBytes(UTF_8), ISO_8859_1)));
        }
        return Folder.of(files);
    }

    /** A node of four cores that is ready. It has a sample while it is up. */
    public static HostMetrics measured(int id, Health health, Map<String, Double> metrics) {
        boolean up = health == Health.UP;
        return new HostMetrics(
                PLAN.name(id),
                id,
                Phase.READY,
                health,
                false,
                0,
                0,
                List.of("rack"),
                new HostMetrics.Hardware("Raspberry Pi 4", "arm64", "debian 12", 4, 2048),
                up ? "2026-01-01T00:00:00Z" : null,
                metrics,
                up
                        ? List.of(new HostMetrics.Port(
                                "eth0", "Ethernet", 5, 6, 0, 1.0, 2.0, 1000.0, true, null, null, null))
                        : List.of(),
                null,
                false);
    }

    public static StepOwner owner(String name, String... pathsAndContents) {
        return StepOwner.of(name, new FolderScanner.Scan(folder(pathsAndContents), List.of(), List.of()));
    }

    public static Path write(Path file, String text) {
        try {
            Files.createDirectories(file.getParent());
            return Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Scripts scripts() throws IOException {
        return Scripts.load(PROJECT.resolve("bootstrap"));
    }

    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /** Starts a server, and returns once it listens on loopback. */
    public static Process serve(int port, Path log, String... command) throws IOException {
        Process server = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        await().atMost(Duration.ofMinutes(2))
                .ignoreException(ConnectException.class)
                .until(() -> {
                    assertThat(server.isAlive()).as(Files.readString(log)).isTrue();
                    new Socket(InetAddress.getLoopbackAddress(), port).close();
                    return true;
                });
        return server;
    }

    public static Result run(Map<String, String> environment, String... command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().putAll(environment);
        Process process = builder.start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Result(process.onExit().join().exitValue(), output);
    }

    /** A channel that gives each subject and body to the receiver. */
    public static Channel channel(Receiver receiver) {
        return new Channel() {
            @Override
            public String name() {
                return "test";
            }

            @Override
            public String bodyOf(Notification notification) {
                return notification.text();
            }

            @Override
            public void deliver(String subject, String body) throws IOException {
                receiver.take(subject, body);
            }
        };
    }

    public interface Receiver {
        void take(String subject, String body) throws IOException;
    }

    /** It stores messages, and has no thread that could outlive the test. */
    public static Outbox idleOutbox(Database database) {
        Outbox outbox =
                new Outbox(Outbox.Topic.JOB, database, new EventLog(database), "c", address -> Optional.empty());
        outbox.close();
        return outbox;
    }
}
