package org.scmt.cli.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.scmt.api.base.Note;
import org.scmt.api.batch.SweepCalls;
import org.scmt.api.batch.SweepInfo;
import org.scmt.invoked.Json;
import org.scmt.invoked.Refusal;
import org.scmt.invoked.Reply;

/** Knows one sweep, and starts a worker for it whenever jobs wait and none is at work. */
final class SweepDaemon implements AutoCloseable {
    static final String TOKEN = "a-token";

    final List<String> actions = new CopyOnWriteArrayList<>();
    volatile boolean refusesReports;
    private final ServerSocket listener = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
    private final Path directory;
    private volatile SweepCalls.Begin begun;
    private volatile CompletableFuture<SweepCalls.Report> last = new CompletableFuture<>();
    private volatile Process worker;

    SweepDaemon(Path directory) throws IOException {
        this.directory = directory;
        new Thread(this::accept).start();
    }

    InetSocketAddress address() {
        return (InetSocketAddress) listener.getLocalSocketAddress();
    }

    private void accept() {
        try {
            Socket client = listener.accept();
            new Thread(this::accept).start();
            try (client) {
                BufferedReader lines = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
                for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                    for (Reply reply : answer(Json.CODEC.mapFrom(line))) {
                        client.getOutputStream().write((Json.write(reply) + "\n").getBytes(UTF_8));
                    }
                }
            }
        } catch (IOException e) {
            // The test is over, or the caller has left.
        }
    }

    private List<Reply> answer(Map<String, Object> request) throws IOException {
        String action = (String) request.get("action");
        String arguments = Json.write(request.get("arguments"));
        actions.add(action);
        if (!TOKEN.equals(request.get("token")) || (refusesReports && action.equals("report-sweep"))) {
            return List.of(Reply.refused(Refusal.badInput("No such sweep.")));
        }
        Record item = switch (action) {
            case "begin-sweep" -> {
                begun = Json.CODEC.beanFrom(SweepCalls.Begin.class, arguments);
                yield info("running", 0, 0);
            }
            case "resume-sweep" -> {
                last = new CompletableFuture<>();
                yield info("running", 0, 0);
            }
            case "report-sweep" -> hear(Json.CODEC.beanFrom(SweepCalls.Report.class, arguments));
            case "cancel-sweep" -> new Note("Cancelled.");
            default -> {
                SweepCalls.Report end = last.orTimeout(1, TimeUnit.MINUTES).join();
                yield info(end.state(), end.done(), end.failed());
            }
        };
        return List.of(Reply.item(item), Reply.end());
    }

    private SweepCalls.Orders hear(SweepCalls.Report report) throws IOException {
        if (!report.state().equals("running")) {
            last.complete(report);
        } else if (report.waiting() > 0 && (worker == null || !worker.isAlive())) {
            String settings = "SWEEP_ID=7 SWEEP_ADDRESS=127.0.0.1 SWEEP_PORT=$1 SWEEP_SECRET=$2 SCMT_WORK_DIR=$3";
            worker = new ProcessBuilder(
                            "bash",
                            "-c",
                            settings + "; . ../bootstrap/sweep-worker.sh",
                            "worker",
                            Integer.toString(report.port()),
                            report.secret(),
                            directory.toString())
                    .start();
        }
        return new SweepCalls.Orders(false, false, List.of(), null, 0);
    }

    private SweepInfo info(String state, int done, int failed) {
        return new SweepInfo(
                7,
                begun.user(),
                "default",
                begun.plan(),
                directory + "/sweep-7",
                "",
                "127.0.0.1",
                state,
                begun.jobs(),
                done,
                failed,
                0,
                "2030-01-01T00:00:00Z",
                null,
                null);
    }

    @Override
    public void close() throws IOException {
        listener.close();
        if (worker != null) {
            worker.onExit().orTimeout(1, TimeUnit.MINUTES).join();
        }
    }
}
