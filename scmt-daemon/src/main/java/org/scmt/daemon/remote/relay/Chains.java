package org.scmt.daemon.remote.relay;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.remote.shell.CommandShells;
import org.scmt.daemon.remote.shell.Scripts;
import org.scmt.daemon.remote.ssh.SeededKey;

/**
 * Decides whether a chain is faster than the master's one cable, and forms it.
 *
 * @param cableSpeed of the master, in bytes a second
 * @param timeLimit for one block from one node to the next
 */
public record Chains(Scripts scripts, PeerLogin login, DoubleSupplier cableSpeed, Duration timeLimit) {
    private static final double GIGABIT = 1e9 / 8;
    /** This and the next two are estimates for a Raspberry Pi 4. */
    private static final double SECONDS_TO_FORM = 1.5;

    private static final double SECONDS_FOR_A_HOP = 0.02;
    private static final double RELAY_SPEED = 40e6;

    private record Member(Peer peer, RelayShell relay, SeededKey key) {}

    public static Chains behind(String networkInterface, Scripts scripts) {
        return new Chains(scripts, PeerLogin.ON_NODES, () -> speedOf(networkInterface), Duration.ofSeconds(10));
    }

    /** Wi-Fi and some virtual ports report no speed. */
    private static double speedOf(String networkInterface) {
        try {
            int megabits = NumberUtils.toInt(Files.readString(Path.of("/sys/class/net", networkInterface, "speed"))
                    .strip());
            return megabits > 0 ? megabits * 1e6 / 8 : GIGABIT;
        } catch (IOException e) {
            return GIGABIT;
        }
    }

    public boolean isFaster(int nodes, long bytes) {
        // Every exec asks, and must not wait for a file to be read.
        if (nodes < 2 || bytes == 0) {
            return false;
        }
        double cable = cableSpeed.getAsDouble();
        double delayed = (double) bytes + (nodes - 1.0) * Math.min(bytes, Blocks.sizeFor(bytes, nodes));
        return SECONDS_TO_FORM + nodes * SECONDS_FOR_A_HOP + delayed / Math.min(cable, RELAY_SPEED)
                < nodes * (bytes / cable);
    }

    /**
     * Leaves out a node that cannot take part. The caller must feed or close each hop.
     *
     * @param account the one that reads the data on the nodes
     * @param bytes an estimate of the data's size
     */
    public Map<Peer, Hop> form(List<Peer> peers, String account, InputSpool source, long bytes) {
        List<Member> members = Timers.inParallel(peers, peer -> prepare(peer, account)).stream()
                .flatMap(Optional::stream)
                .toList();
        List<Integer> places = IntStream.range(0, members.size()).boxed().toList();
        List<Boolean> linked =
                Timers.inParallel(places, place -> place > 0 && link(members.get(place - 1), members.get(place)));
        int blockBytes = Blocks.sizeFor(bytes, peers.size());
        ChainOrder order = new ChainOrder(members.size(), blockBytes, patience());
        Blocks blocks = new Blocks(source, blockBytes);
        Map<Peer, Hop> hops = new HashMap<>();
        for (int place : places) {
            Member member = members.get(place);
            if (member.relay().isOpen()) {
                if (linked.get(place)) {
                    order.link(place);
                }
                hops.put(member.peer(), new Hop(member.relay(), order, blocks, place));
            }
        }
        return hops;
    }

    /** Longer than the nodes' own limit, so that a node that waits in vain can say so first. */
    private Duration patience() {
        return timeLimit.plus(timeLimit.dividedBy(2));
    }

    private Optional<Member> prepare(Peer peer, String account) {
        SeededKey key = SeededKey.random();
        Path folder = login.newFolder("scmt-relay");
        RelayShell relay = null;
        try {
            List<String> words = Scripts.bash(
                    scripts.relay(),
                    folder.toString(),
                    login.authorizedKeys().toString(),
                    account,
                    key.publicHalf(),
                    Long.toString(timeLimit.toSeconds()));
            relay = new RelayShell(peer.shells().start(CommandShells.ROOT, words, true, timeLimit), folder);
            if (relay.answers("ready", Optional.of(Deadline.after(timeLimit)))) {
                return Optional.of(new Member(peer, relay, key));
            }
        } catch (IOException | IllegalStateException e) {
            // The caller sends to this node directly, which shows what is wrong with it.
        }
        Optional.ofNullable(relay).ifPresent(RelayShell::close);
        return Optional.empty();
    }

    private boolean link(Member from, Member to) {
        try {
            from.relay().order("link", login.to(to.peer(), to.key()));
            return from.relay().answers("linked", Optional.of(Deadline.after(patience())));
        } catch (IOException | IllegalStateException e) {
            from.relay().close();
            return false;
        }
    }
}
