package org.scmt.daemon.light;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.apache.sshd.common.session.SessionContext;
import org.apache.sshd.core.CoreModuleProperties;
import org.apache.sshd.server.SshServer;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Mac;
import org.scmt.daemon.remote.shell.Scripts;

/**
 * Thousands of simulated boards in one process, for lab/benchmarks/scale.sh. Their DHCP, TCP and SSH are real, and
 * their programs are not. It takes over its host's routes, so it runs only in the lab.
 *
 * <p>Arguments: its own address, the DHCP server's, and the folder bootstrap/. It reads lines of "on COUNT", "off COUNT"
 * and "unplug ADDRESS".
 */
public final class LightNodes {
    private LightNodes() {}

    public static void main(String[] arguments) throws IOException {
        Wire wire = new Wire();
        Relay relay = new Relay(Ipv4.parse(arguments[0]), Ipv4.parse(arguments[1]), wire);
        Programs programs = new Programs(Scripts.load(Path.of(arguments[2])), relay, wire);
        listen(wire, programs);
        Deque<Board> running = new ArrayDeque<>();
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        int made = 0;
        for (String order = orders.readLine(); order != null; order = orders.readLine()) {
            if (order.startsWith("unplug")) {
                Board board = wire.at(Ipv4.parse(StringUtils.substringAfter(order, " ")));
                running.remove(board);
                relay.unplug(board);
                continue;
            }
            for (int left = Integer.parseInt(StringUtils.substringAfter(order, " ")); left > 0; left--) {
                if (order.startsWith("on")) {
                    running.push(new Board(new Mac(0x021e06000000L + ++made)));
                    relay.plug(running.getFirst());
                } else {
                    relay.unplug(running.pop());
                }
            }
        }
        System.exit(0);
    }

    private static void listen(Wire wire, Programs programs) throws IOException {
        Function<SessionContext, Board> called = session -> wire.at(Ipv4.parse(
                ((InetSocketAddress) session.getLocalAddress()).getAddress().getHostAddress()));
        SshServer server = SshServer.setUpDefaultServer();
        server.setPort(22);
        server.setKeyPairProvider(session -> List.of(called.apply(session).hostKey()));
        server.setPasswordAuthenticator(
                (user, password, session) -> user.equals("odroid") && password.equals("odroid"));
        server.setPublickeyAuthenticator((user, key, session) ->
                user.equals("scmt") && called.apply(session).admits(key));
        server.setCommandFactory((channel, line) -> programs.start(called.apply(channel.getSession()), line));
        CoreModuleProperties.TCP_NODELAY.set(server, true);
        CoreModuleProperties.SOCKET_BACKLOG.set(server, 1024);
        CoreModuleProperties.IDLE_TIMEOUT.set(server, Duration.ZERO);
        server.start();
    }
}
