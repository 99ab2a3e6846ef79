package org.scmt.cli.batch.sweeps;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.scmt.api.base.Layout;
import org.scmt.api.base.Text;
import org.scmt.api.batch.SweepCalls;
import org.scmt.api.batch.SweepInfo;
import org.scmt.cli.base.connection.Connection;
import org.scmt.cli.base.connection.NoDaemon;
import org.scmt.invoked.Refusal;
import org.scmt.sweep.run.Driver;
import org.scmt.sweep.run.SweepFolder;

/** Starts a sweep's driver, and is its main class. It has its own session, to outlive the command and its terminal. */
public final class DriverProcess {
    private static final String STARTED = "started";
    private static final int SECONDS_TO_START = 120;
    /** A small, quick JVM: it mostly waits, and a board has many users' drivers to hold. */
    private static final List<String> FLAGS = List.of(
            "-Xms8m",
            "-Xmx160m",
            "-Xss512k",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:+DisplayVMOutputToStderr",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:ArchiveRelocationMode=0",
            "-Xlog:disable");

    private DriverProcess() {}

    /** Returns once the driver has reported, or else says why it has not. */
    static void start(SweepInfo sweep, Connection connection) throws IOException {
        File log = new SweepFolder(Path.of(sweep.folder())).driverLog().toFile();
        long logged = log.length();
        ProcessBuilder builder = new ProcessBuilder(command(sweep, connection))
                .redirectInput(new File("/dev/null"))
                .redirectError(ProcessBuilder.Redirect.appendTo(log));
        builder.environment().putAll(connection.environment());
        Process driver = builder.start();
        boolean started = CompletableFuture.supplyAsync(
                        () -> driver.inputReader(UTF_8).lines().anyMatch(STARTED::equals))
                .completeOnTimeout(false, SECONDS_TO_START, TimeUnit.SECONDS)
                .join();
        if (!started) {
            driver.destroyForcibly();
            try (InputStream said = Files.newInputStream(log.toPath())) {
                said.skipNBytes(logged);
                throw Refusal.failed("The driver of sweep " + sweep.id() + " did not start. From " + log + ":\n"
                        + Text.printable(new String(said.readNBytes(2000), UTF_8))
                                .strip());
            }
        }
    }

    private static List<String> command(SweepInfo sweep, Connection connection) {
        List<String> command = new ArrayList<>(List.of("setsid", System.getProperty("java.home") + "/bin/java"));
        command.addAll(FLAGS);
        Path archive = Layout.of(connection.environment()).root().resolve("var/cache/scmt/cli.jsa");
        if (Files.isReadable(archive)) {
            command.add("-XX:SharedArchiveFile=" + archive);
        }
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), DriverProcess.class.getName()));
        command.addAll(List.of(Integer.toString(sweep.id()), sweep.plan(), sweep.folder(), sweep.address()));
        command.add(Integer.toString(connection.daemon().getPort()));
        return command;
    }

    /** The arguments are the sweep's id, plan, folder and address, and the daemon's port. */
    public static void main(String[] arguments) throws InterruptedException {
        InetSocketAddress daemon =
                new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(arguments[4]));
        try (Connection connection = new Connection(System.getenv(), daemon)) {
            Driver.Assignment assignment = new Driver.Assignment(
                    Integer.parseInt(arguments[0]),
                    Path.of(arguments[1]),
                    new SweepFolder(Path.of(arguments[2])),
                    InetAddress.getByName(arguments[3]));
            Driver.run(assignment, report -> send(connection, report), () -> System.out.println(STARTED));
        } catch (Refusal | IOException e) {
            System.err.println(e instanceof Refusal ? e.getMessage() : e.toString());
            System.exit(1);
        }
    }

    private static SweepCalls.Orders send(Connection connection, SweepCalls.Report report) throws IOException {
        List<SweepCalls.Orders> answer = new ArrayList<>();
        try {
            connection.call(SweepCalls.REPORT, report, answer::add);
        } catch (NoDaemon e) {
            // The next call then reconnects.
            connection.close();
            throw new IOException(e.getMessage(), e);
        }
        return answer.get(0);
    }
}
