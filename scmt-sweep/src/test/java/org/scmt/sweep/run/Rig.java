package org.scmt.sweep.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scmt.api.batch.SweepCalls;
import org.scmt.sweep.plan.Overrides;
import org.scmt.sweep.plan.PlanParser;

/** A real driver and real workers on loopback. It stands in for the daemon, and for Slurm. */
final class Rig implements Driver.Daemon, AutoCloseable {
    final Path directory;
    final SweepFolder folder;
    final List<SweepCalls.Report> reports = new CopyOnWriteArrayList<>();
    volatile SweepCalls.Orders orders = new SweepCalls.Orders(false, false, List.of(), null, 0);
    volatile boolean away;

    /** The workers of which Slurm believes the opposite of the truth. */
    final List<Process> misjudged = new CopyOnWriteArrayList<>();

    /** The ids of workers that a test plays by hand. */
    final List<Long> handMade = new CopyOnWriteArrayList<>();

    private final List<Process> workers = new CopyOnWriteArrayList<>();
    private FutureTask<Void> driver;

    Rig(Path directory) throws IOException {
        this.directory = directory;
        this.folder = new SweepFolder(directory.resolve("sweep"));
        Files.createDirectory(directory.resolve("work"));
    }

    void begin(String text, String... settings) throws IOException {
        folder.create(text, PlanParser.parse(directory.resolve("p.pln"), text, Overrides.typed(List.of(settings))));
        resume();
    }

    void resume() {
        reports.clear();
        orders = new SweepCalls.Orders(false, false, List.of(), null, 0);
        Driver.Assignment assignment =
                new Driver.Assignment(1, directory.resolve("p.pln"), folder, InetAddress.getLoopbackAddress());
        driver = new FutureTask<>(() -> {
            Driver.run(assignment, this, () -> {});
            return null;
        });
        Threads.background(driver).start();
        awaitReport(report -> report.waiting() > 0 || !report.state().equals("running"));
    }

    /** The whole sweep, on one worker. */
    SweepCalls.Report run(String text, String... settings) throws Exception {
        begin(text, settings);
        worker("n1");
        return end();
    }

    @Override
    public SweepCalls.Orders report(SweepCalls.Report report) throws IOException {
        if (away) {
            throw new IOException("away");
        }
        reports.add(report);
        List<Long> alive = IntStream.range(0, workers.size())
                .filter(at -> workers.get(at).isAlive() != misjudged.contains(workers.get(at)))
                .mapToObj(at -> (long) at)
                .toList();
        return new SweepCalls.Orders(
                orders.cancel(),
                orders.contended(),
                orders.closed(),
                Stream.concat(alive.stream(), handMade.stream()).toList(),
                orders.timeLimitSeconds());
    }

    SweepCalls.Report latest() {
        return reports.get(reports.size() - 1);
    }

    void awaitReport(Predicate<SweepCalls.Report> wanted) {
        await().pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofMinutes(1))
                .until(() -> !reports.isEmpty() && wanted.test(latest()));
    }

    Process worker(String node) throws IOException {
        String script = "SWEEP_ID=1 SWEEP_ADDRESS=127.0.0.1 SWEEP_PORT=%d SWEEP_SECRET=%s\n%s"
                .formatted(
                        latest().port(), latest().secret(), Files.readString(Path.of("../bootstrap/sweep-worker.sh")));
        Path file = Files.writeString(directory.resolve("worker-" + workers.size()), script);
        ProcessBuilder builder = new ProcessBuilder("bash", file.toString())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        builder.environment()
                .putAll(Map.of(
                        "SLURM_JOB_ID",
                        Integer.toString(workers.size()),
                        "SLURMD_NODENAME",
                        node,
                        "SCMT_WORK_DIR",
                        directory + "/work",
                        "ROOT",
                        directory.toString()));
        workers.add(builder.start());
        return workers.get(workers.size() - 1);
    }

    /** Returns once the worker has been dismissed, or has died. */
    void workerToItsEnd(String node) throws Exception {
        assertThat(worker(node).waitFor(1, TimeUnit.MINUTES)).isTrue();
    }

    SweepCalls.Report end() throws Exception {
        driver.get(1, TimeUnit.MINUTES);
        return latest();
    }

    void cancel() {
        orders = new SweepCalls.Orders(true, false, List.of(), null, 0);
    }

    Path file(String name) {
        return directory.resolve(name);
    }

    @Override
    public void close() throws Exception {
        cancel();
        end();
        for (Process worker : workers) {
            worker.descendants().forEach(ProcessHandle::destroyForcibly);
            worker.destroyForcibly().waitFor();
        }
    }
}
