package org.scmt.daemon.remote.tree;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.monitoring.TreeInfo;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.remote.relay.Peer;
import org.scmt.daemon.remote.relay.PeerLogin;
import org.scmt.daemon.remote.shell.Scripts;

/**
 * Keeps the nodes in a complete tree. A node that is lost or falls silent is replaced by the last one. If a node cannot reach its new
 * parent, the repair has failed, and the tree is built again from the master without those two.
 *
 * <p>Nothing depends on it: orders and the heartbeat use each node's own session, and so does whatever the tree cannot carry.
 */
public final class RelayTree implements AutoCloseable {
    private static final Duration LEFT_OUT = Duration.ofMinutes(10);

    private final Scripts scripts;
    private final PeerLogin login;
    private final Consumer<String> news;
    private final Timers thread = new Timers("tree");
    private final Map<Peer, Member> members = new ConcurrentHashMap<>();
    private final Map<String, OutputMerge> merges = new ConcurrentHashMap<>();

    // Used only on the tree's thread.
    private final Map<String, Member> byTag = new HashMap<>();
    private final Map<Peer, Exclusion> leftOut = new HashMap<>();
    private final RepairLog repairs = new RepairLog();
    private Map<Peer, String> names = Map.of();
    private TreeShape<Member> shape = TreeShape.empty(0);

    private record Exclusion(String reason, Deadline until) {}

    /** The news is a sentence for each rebuild. */
    public RelayTree(Scripts scripts, PeerLogin login, Consumer<String> news) {
        this.scripts = scripts;
        this.login = login;
        this.news = news;
    }

    /** Call it every few seconds, with the names of all nodes that can take part. A fan-out of 0 means no tree. */
    public void update(int fanOut, Map<Peer, String> nodes) {
        thread.after(Duration.ZERO, () -> {
            names = nodes;
            leftOut.entrySet()
                    .removeIf(entry -> !nodes.containsKey(entry.getKey())
                            || entry.getValue().until().hasPassed());
            if (fanOut != shape.fanOut()) {
                clear(fanOut);
            }
            List.copyOf(members.values()).stream()
                    .filter(member -> !member.name().equals(nodes.get(member.peer())))
                    .forEach(this::replace);
            checkMembers();
            nodes.forEach((peer, name) -> {
                if (fanOut > 0 && !members.containsKey(peer) && !leftOut.containsKey(peer)) {
                    start(peer, name);
                }
            });
        });
    }

    private void start(Peer peer, String name) {
        Member member = new Member(
                name,
                peer,
                own -> new TreeShell(peer, login, scripts, () -> thread.after(Duration.ZERO, () -> read(own))));
        members.put(peer, member);
        byTag.put(member.shell().tag(), member);
    }

    private void checkMembers() {
        List<Member> failed = members.values().stream()
                .filter(Member::hasFailed)
                .map(Member::highestLate)
                .distinct()
                .toList();
        List<Member> unreached = failed.stream().filter(Member::blamesParent).toList();
        failed.forEach(member -> leaveOut(member, "Its relay has fallen silent."));
        for (Member child : unreached) {
            Member parent = child.parent().orElseThrow();
            leaveOut(child, "It cannot send to " + parent.name() + ".");
            leaveOut(parent, child.name() + " cannot send to it.");
        }
        if (unreached.isEmpty()) {
            failed.forEach(this::replace);
        } else {
            news.accept("The relay tree is rebuilt, since "
                    + NodeSets.fold(unreached.stream().map(Member::name).toList())
                    + " reached no parent. See: scmt tree");
            clear(shape.fanOut());
        }
        members.values().stream()
                .filter(member -> member.state() == Member.State.DETACHED)
                .forEach(Member::attach);
    }

    private void leaveOut(Member member, String reason) {
        leftOut.put(member.peer(), new Exclusion(reason, Deadline.after(LEFT_OUT)));
    }

    private void clear(int fanOut) {
        List.copyOf(members.values()).forEach(this::stop);
        shape = TreeShape.empty(fanOut);
        repairs.abandon();
    }

    private void stop(Member member) {
        members.remove(member.peer());
        byTag.remove(member.shell().tag());
        member.shell().close();
    }

    private void replace(Member lost) {
        stop(lost);
        if (lost.state() != Member.State.STARTING) {
            repairs.lost(lost);
            // The nodes below it are not to blame for their silence.
            members.values().stream().filter(member -> member.isBelow(lost)).forEach(Member::restartClock);
            reshape(shape.without(lost));
            repairs.endIfDone();
        }
    }

    private void reshape(TreeShape<Member> next) {
        shape = next;
        for (int place = 0; place < next.nodes().size(); place++) {
            Member member = next.nodes().get(place);
            boolean joins = member.state() == Member.State.STARTING;
            if (member.moveTo(next.parentAt(place)) && !joins) {
                repairs.moved(member);
            }
        }
    }

    private void read(Member from) {
        if (from.equals(members.get(from.peer()))) {
            try {
                from.shell().read().forEach(line -> hear(from, line));
            } catch (IOException e) {
                leaveOut(
                        from,
                        from.state() == Member.State.STARTING
                                ? "Its relay does not start. It needs OpenSSH's client."
                                : "Its relay has ended.");
                replace(from);
            }
        }
    }

    private void hear(Member from, String line) {
        String[] fields = Strings.CS.removeEnd(line, "\t.").split("\t", 3);
        if (line.equals("ready") && from.state() == Member.State.STARTING) {
            reshape(shape.with(from));
        } else if (fields.length == 2 && fields[0].matches("(at|de)tached")) {
            from.answered(fields[0].equals("attached"), fields[1]);
            repairs.endIfDone();
        } else if (fields.length > 1 && line.endsWith("\t.")) {
            Optional<String> rest = fields.length > 2 ? Optional.of(fields[2]) : Optional.empty();
            if (fields[0].equals("sample")) {
                Optional.ofNullable(byTag.get(fields[1])).ifPresent(origin -> origin.sampled(rest));
            } else if (fields[0].equals("output")) {
                Optional.ofNullable(merges.get(fields[1])).ifPresent(merge -> rest.ifPresent(merge::hear));
            }
        }
    }

    /** The fields of the node's latest sample, if one has come through the tree since the last call. */
    public Optional<String> takeSample(Peer peer) {
        return Optional.ofNullable(members.get(peer)).flatMap(Member::takeSample);
    }

    /** The caller closes it when its command has ended on all nodes. */
    public OutputMerge newMerge() {
        String run = PeerLogin.randomWord();
        List<String> filter = Scripts.bash(
                scripts.mergeOutput(),
                login.runFolder().resolve(TreeShell.FOLDER).toString(),
                run);
        OutputMerge merge = new OutputMerge(filter, members::containsKey, () -> merges.remove(run));
        merges.put(run, merge);
        return merge;
    }

    public TreeInfo describe() {
        return CompletableFuture.supplyAsync(this::snapshot, job -> thread.after(Duration.ZERO, job))
                .orTimeout(1, TimeUnit.MINUTES)
                .join();
    }

    private TreeInfo snapshot() {
        Stream<TreeInfo.Place> inside = shape.nodes().stream()
                .map(member -> new TreeInfo.Place(
                        member.name(),
                        member.parent().map(Member::name).orElse("master"),
                        member.isAttached() ? "attached" : "attaching",
                        null));
        Set<Peer> placed = shape.nodes().stream().map(Member::peer).collect(Collectors.toSet());
        Stream<TreeInfo.Place> outside = names.entrySet().stream()
                .filter(node -> !placed.contains(node.getKey()))
                .map(node -> new TreeInfo.Place(
                        node.getValue(),
                        "master",
                        "direct",
                        Optional.ofNullable(leftOut.get(node.getKey()))
                                .map(Exclusion::reason)
                                .orElse(null)));
        return new TreeInfo(
                shape.fanOut(),
                Stream.concat(inside, outside).toList(),
                repairs.last().orElse(null));
    }

    /** The nodes' scripts end with their sessions. */
    @Override
    public void close() {
        thread.close();
    }
}
