package org.scmt.cli.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Mac;
import org.scmt.api.base.Note;
import org.scmt.api.batch.SweepInfo;
import org.scmt.api.master.PluginInfo;
import org.scmt.api.master.Progress;
import org.scmt.api.nodes.Health;
import org.scmt.api.nodes.NodeInfo;
import org.scmt.api.nodes.Phase;
import org.scmt.api.operations.RunItem;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.output.Screen;
import org.scmt.invoked.Json;
import org.scmt.invoked.Reply;

/**
 * Loads the classes that commands use, and changes nothing. The package runs it once to make the
 * CDS archive that lets scmt start quickly.
 */
public final class CdsTrainingRun {
    private CdsTrainingRun() {}

    public static void main(String[] arguments) throws IOException {

        Main.openScreen();
        NodeInfo node = new NodeInfo(
                1,
                "n",
                Mac.parse("0:0:0:0:0:1").toString(),
                Ipv4.parse("10.0.0.1").toString(),
                Phase.READY,
                Health.UP,
                false,
                List.of("g"),
                Map.of("p", Phase.READY),
                null);
        Progress progress =
                new Progress("n", Progress.State.DONE, 1, 1, null, List.of(new Progress.Failure("m", List.of("l"))));
        perform(node, "nodes");
        perform(node, "nodes", "--json", "n");
        perform(
                new RunItem(new RunItem.Begun("r", List.of("n"), List.of("n1", "n2")), null, null, null),
                "exec",
                "-w",
                "n",
                "--",
                "true");
        perform(RunItem.of(new RunItem.Output("n", false, "")), "exec", "true");
        perform(RunItem.of(new RunItem.Ended("n", 1, null)), "exec", "true");
        perform(progress, "wait", "--nodes", "1");
        perform(new Note("m"), "install-plugin", "--no-wait", "--set", "k=v", "p");
        perform(new PluginInfo("p", "d", "s", 1, 1, 1, List.of(), Map.of(), null, null, List.of()), "plugins");
        perform(new SweepInfo(1, "u", "q", "p", "/", "", "a", "done", 1, 1, 0, 0, "t", 1, null), "sweep", "wait", "1");
        String plan = "parameter n integer range from 1 to 2\ntask main\nexec p \"$n\"\ncopy a root:b\nendtask";
        run(InetSocketAddress.createUnresolved("unused", 0), plan, "sweep", "expand", "--json", "-");
        System.exit(0);
    }

    private static void perform(Record item, String... arguments) throws IOException {
        try (ServerSocket standIn = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            new Thread(() -> answer(standIn, item)).start();
            run((InetSocketAddress) standIn.getLocalSocketAddress(), "", arguments);
        }
    }

    private static void run(InetSocketAddress daemon, String input, String... arguments) throws IOException {
        OutputStream nowhere = OutputStream.nullOutputStream();
        // As in real use, the token comes from a file. Any file works, and this one holds no secret.
        Map<String, String> environment = Map.of(
                "SCMT_TOKEN",
                Files.readString(Path.of("/proc/version")).strip(),
                "PATH",
                System.getenv().getOrDefault("PATH", ""));
        Screen screen = new Screen(
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                nowhere,
                nowhere,
                EnumSet.of(Screen.Trait.TERMINAL_ERR));
        Scmt.run(new Context(screen, environment, daemon), arguments);
    }

    private static void answer(ServerSocket standIn, Record item) {
        try (Socket client = standIn.accept()) {
            client.getOutputStream()
                    .write((Json.write(Reply.item(item)) + "\n" + Json.write(Reply.end()) + "\n").getBytes(UTF_8));
            client.getInputStream().readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
