package org.scmt.invoked.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scmt.invoked.Action;
import org.scmt.invoked.InvokedClient;
import org.scmt.invoked.Protocol;
import org.scmt.invoked.Refusal;
import org.scmt.invoked.Request;

class InvokedServerTest {
    public record Count(
            int to, List<String> words, @Nullable String note, String name) {}

    public record Tick(int number, @Nullable String note) {}

    static final Action<Count, Tick> COUNT = new Action<>("count", Count.class, Tick.class);

    final CountDownLatch release = new CountDownLatch(1);
    final AtomicInteger blocked = new AtomicInteger();
    InvokedServer server;

    @BeforeEach
    void start() throws IOException {
        server = new InvokedServer(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), this::serve);
    }

    @AfterEach
    void stop() {
        release.countDown();
        server.close();
    }

    void serve(Request request, Replies<Record> replies) {
        switch (request.action()) {
            case "count" -> {
                Count count = Packets.arguments(request, Count.class);
                IntStream.rangeClosed(1, count.to()).forEach(number -> replies.send(new Tick(number, count.note())));
            }
            case "block" -> {
                blocked.incrementAndGet();
                await().until(() -> release.getCount() == 0);
            }
            case "echo" -> replies.send(new Tick(0, null), request.attachment());
            case "crash" -> throw new IllegalStateException("a secret detail");
            default -> throw Refusal.badInput("No such thing.");
        }
    }

    List<String> exchange(String sent) throws IOException {
        try (Socket socket = connect()) {
            socket.getOutputStream().write(sent.getBytes(UTF_8));
            socket.shutdownOutput();
            return new String(socket.getInputStream().readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isEmpty())
                    .toList();
        }
    }

    Socket connect() throws IOException {
        return new Socket(server.address().getAddress(), server.address().getPort());
    }

    static String packet(String action, String arguments) {
        return "{\"version\":1,\"token\":\"t\",\"action\":\"" + action + "\",\"arguments\":" + arguments + "}\n";
    }

    @Test
    void itemsArriveInOrderHoweverMany() throws IOException {
        List<Tick> ticks = new ArrayList<>();
        try (InvokedClient client = new InvokedClient(server.address(), null)) {
            client.call("t", COUNT, new Count(20_000, List.of(), "é\n\"", "n"), ticks::add);
            client.call("t", COUNT, new Count(1, List.of(), null, "n"), ticks::add);
        }
        assertThat(ticks)
                .hasSize(20_001)
                .startsWith(new Tick(1, "é\n\""))
                .endsWith(new Tick(20_000, "é\n\""), new Tick(1, null));
    }

    @Test
    void attachedBytesTravelUnchangedBothWays() throws IOException {
        Random random = new Random(1);
        try (InvokedClient client = new InvokedClient(server.address(), null)) {
            for (int size : new int[] {1, 0, 999_999, 16_384, 300}) {
                byte[] sent = new byte[size];
                random.nextBytes(sent);
                List<byte[]> echoes = new ArrayList<>();
                client.callWithBytes(
                        "t",
                        new Action<>("echo", Tick.class, Tick.class),
                        new Tick(0, null),
                        sent,
                        (tick, bytes) -> echoes.add(bytes));
                assertThat(echoes).containsExactly(sent);
            }
        }
    }

    @Test
    void packetsAreAnsweredInTurnEvenAfterTheClientStopsSending() throws IOException {
        assertThat(exchange(packet("count", "{\"to\":1,\"name\":\"n\"}") + "\r\n" + packet("other", "{}")))
                .containsExactly(
                        "{\"version\":1,\"item\":{\"number\":1,\"note\":null}}",
                        "{\"version\":1,\"done\":true}",
                        "{\"version\":1,\"error\":{\"code\":\"bad-input\",\"message\":\"No such thing.\"}}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hello                                                              | one JSON object
            [1]                                                                | one JSON object
            null                                                               | one JSON object
            {"version":1,"action":"count"} {}                                  | one JSON object
            {"version":2,"action":"count"}                                     | version 1 only
            {"version":1}                                                      | no action
            {"version":1,"action":"count","arguments":7}                       | not an object
            {"version":1,"action":"count"}                                     | needs the argument 'name'
            {"version":1,"action":"count","arguments":{"name":1}}              | wrong type
            {"version":1,"action":"count","arguments":{"name":"n","words":[null]}} | wrong type
            {"version":1,"action":"count","arguments":{"name":"n","too":1}}    | takes only
            """)
    void aBadPacketIsNamedAndTheConnectionGoesOn(String line, String complaint) throws IOException {
        List<String> replies = exchange(line + "\n" + packet("count", "{\"name\":\"n\"}"));
        assertThat(replies).hasSize(2);
        assertThat(replies.get(0)).contains("bad-packet", complaint);
        assertThat(replies.get(1)).contains("done");
    }

    @Test
    void aPacketPastTheLimitsIsRefused() throws IOException {
        assertThat(exchange("x".repeat(Protocol.MAX_PACKET_BYTES + 10) + "\n"))
                .singleElement()
                .asString()
                .contains("at most 1 MiB");
        assertThat(exchange("{\"a\":".repeat(100_000) + "\n"))
                .singleElement()
                .asString()
                .contains("bad-packet");
    }

    @Test
    void aHandlersCrashIsNotShownToTheClient() throws IOException {
        assertThat(exchange(packet("crash", "{}")))
                .singleElement()
                .asString()
                .contains("journalctl")
                .doesNotContain("secret");
    }

    @Test
    void blockedHandlersStallNoOneAndAFullPoolSaysBusy() throws IOException {
        List<Socket> sockets = new ArrayList<>();
        for (int count = 0; count < InvokedServer.MAX_REQUESTS; count++) {
            sockets.add(connect());
            sockets.get(count).getOutputStream().write(packet("block", "{}").getBytes(UTF_8));
        }
        await().until(() -> blocked.get() == InvokedServer.MAX_REQUESTS);
        assertThat(exchange(packet("other", "{}"))).singleElement().asString().contains("\"busy\"");
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    @Property(seed = "7268", tries = 300)
    void anyBytesAreARefusalAndNeverACrash(@ForAll byte[] bytes) {
        assertThatThrownBy(() -> Packets.request(bytes)).isInstanceOf(Refusal.class);
    }

    @Test
    void aPacketOfTooManyValuesIsRefused() throws IOException {
        assertThat(exchange("{\"version\":1,\"action\":\"count\",\"arguments\":{\"name\":\"\",\"words\":["
                        + "\"\",".repeat(200_000) + "\"\"]}}\n"))
                .singleElement()
                .asString()
                .contains("bad-packet", "50,000");
    }

    @Test
    void unfinishedPacketsShareALimitAndShortRequestsStillGetThrough() throws IOException {
        List<Socket> crowd = new ArrayList<>();
        try (Socket quiet = connect()) {
            for (int client = 0; client < 40; client++) {
                crowd.add(connect());
                try {
                    crowd.get(client).getOutputStream().write(new byte[1_000_000]);
                } catch (SocketException e) {
                    // It is among those that were closed.
                }
            }
            await().until(() ->
                    crowd.stream().filter(InvokedServerTest::wasClosed).count() >= 15);
            assertThat(wasClosed(quiet)).isFalse();
            assertThat(exchange("{\"version\":1,\"action\":\"count\",\"arguments\":{\"name\":\"\"}}\n"))
                    .singleElement()
                    .asString()
                    .contains("\"done\":true");
        } finally {
            for (Socket socket : crowd) {
                socket.close();
            }
        }
    }

    static boolean wasClosed(Socket socket) {
        try {
            socket.setSoTimeout(1);
            return socket.getInputStream().read() < 0;
        } catch (IOException e) {
            return !(e instanceof SocketTimeoutException);
        }
    }
}
