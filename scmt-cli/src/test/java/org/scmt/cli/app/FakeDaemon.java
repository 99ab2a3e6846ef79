package org.scmt.cli.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.scmt.api.operations.RunItem;
import org.scmt.invoked.Json;
import org.scmt.invoked.Refusal;
import org.scmt.invoked.Reply;

/** Answers each request with the next prepared reply, and keeps the requests. */
final class FakeDaemon implements AutoCloseable {
    final List<String> requests = new CopyOnWriteArrayList<>();
    private final Queue<List<Reply>> answers = new LinkedBlockingQueue<>();
    private final ServerSocket listener = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());

    FakeDaemon() throws IOException {
        new Thread(this::serve).start();
    }

    void answer(Record... items) {
        answers.add(Stream.concat(Arrays.stream(items).map(Reply::item), Stream.of(Reply.end()))
                .toList());
    }

    void refuse(Refusal refusal) {
        answers.add(List.of(Reply.refused(refusal)));
    }

    InetSocketAddress address() {
        return (InetSocketAddress) listener.getLocalSocketAddress();
    }

    private void serve() {
        while (!listener.isClosed()) {
            try (Socket client = listener.accept()) {
                BufferedReader lines = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
                for (String line = lines.readLine(); line != null && !answers.isEmpty(); line = lines.readLine()) {
                    requests.add(line);
                    for (Reply reply : answers.remove()) {
                        client.getOutputStream().write(packet(reply).getBytes(UTF_8));
                    }
                }
            } catch (IOException e) {
                return;
            }
        }
    }

    /** A run's output is given as text, and is sent raw. */
    private static String packet(Reply reply) {
        if (reply instanceof Reply.Item sent && sent.item() instanceof RunItem item && item.output() != null) {
            RunItem.Output output = item.output();
            RunItem empty = RunItem.of(new RunItem.Output(output.node(), output.stderr(), ""));
            return Json.write(new Reply.ItemWithBytes(1, output.data().getBytes(UTF_8).length, empty)) + "\n"
                    + output.data();
        }
        return Json.write(reply) + "\n";
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
