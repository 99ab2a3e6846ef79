package org.scmt.daemon.monitoring.sampling;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.function.IntSupplier;
import org.scmt.api.base.Mac;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.folders.FolderFile;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.Node;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.steps.Step;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.daemon.monitoring.metrics.Reading;
import org.scmt.daemon.nodes.heartbeat.DiskHealth;
import org.scmt.daemon.nodes.links.Link;
import org.scmt.daemon.nodes.links.Links;
import org.scmt.daemon.remote.relay.Peer;
import org.scmt.daemon.remote.shell.LocalDuplex;
import org.scmt.daemon.remote.shell.Scripts;
import org.scmt.daemon.remote.tree.RelayTree;

/** Keeps a sampler running on the master and on each node that has a link. */
public final class Samplers implements AutoCloseable {
    private static final Duration BETWEEN_STARTS = Duration.ofSeconds(5);
    private static final Duration SCRIPT_LIMIT = Duration.ofSeconds(30);
    private static final int MAX_SCRIPTS = 32;

    private final Links links;
    private final DiskHealth diskHealth;
    private final Scripts scripts;
    private final RelayTree tree;
    private final IntSupplier fanOut;
    private final ExecutorService starters = Timers.pool("sample", 8);
    private final Map<String, Post> posts = new ConcurrentHashMap<>();

    /** A sampler's configuration. If any of it changes, the sampler is restarted. */
    private record Setup(Optional<Link> link, List<Sampler.Script> scripts) {}

    private record Post(Setup setup, CompletableFuture<Sampler> sampler, Deadline earliestRestart) {
        Optional<Sampler> running() {
            return sampler.isCompletedExceptionally() ? Optional.empty() : Optional.ofNullable(sampler.getNow(null));
        }

        void end() {
            CompletableFuture<Void> unused = sampler.thenAccept(Sampler::close);
        }
    }

    public Samplers(Links links, DiskHealth diskHealth, Scripts scripts, RelayTree tree, IntSupplier fanOut) {
        this.tree = tree;
        this.fanOut = fanOut;
        this.links = links;
        this.diskHealth = diskHealth;
        this.scripts = scripts;
    }

    /** Starts and stops samplers and relays to match the cluster state, and reads them all. */
    void startMissing(ClusterState state) {
        Set<String> wanted = new HashSet<>();
        Map<Peer, String> relays = new LinkedHashMap<>();
        for (Node node : state.nodes()) {
            Host host = node.host();
            Optional<Link> link = host.isMaster() ? Optional.empty() : links.find(Mac.parse(host.mac()));
            if (host.isMaster() || link.isPresent()) {
                wanted.add(host.target());
                startMissing(host, new Setup(link, scriptsFor(host, state)));
            }
            // A board that is being set up still changes its address.
            link.filter(open -> state.ledgerOf(host).hasPassed(StepOwner.CORE))
                    .ifPresent(open -> relays.put(open.peer(), host.name()));
        }
        tree.update(fanOut.getAsInt(), relays);
        List.copyOf(posts.keySet()).stream()
                .filter(target -> !wanted.contains(target))
                .forEach(target -> requireNonNull(posts.remove(target)).end());
    }

    private void startMissing(Host host, Setup setup) {
        Post post = posts.get(host.target());
        if (post != null
                && post.setup().equals(setup)
                && (drain(post) || !post.earliestRestart().hasPassed())) {
            return;
        }
        Optional.ofNullable(post).ifPresent(Post::end);
        CompletableFuture<Sampler> sampler = CompletableFuture.supplyAsync(() -> start(host, setup), starters);
        posts.put(host.target(), new Post(setup, sampler, Deadline.after(BETWEEN_STARTS)));
    }

    /** Returns false if the sampler has ended, or could not start. */
    private boolean drain(Post post) {
        try {
            if (post.running().isPresent()) {
                Sampler sampler = post.running().get();
                sampler.drain();
                post.setup()
                        .link()
                        .flatMap(link -> tree.takeSample(link.peer()))
                        .ifPresent(fields -> sampler.hear("sample", fields));
            }
            return !post.sampler().isCompletedExceptionally();
        } catch (IOException e) {
            return false;
        }
    }

    private Sampler start(Host host, Setup setup) {
        Link link = setup.link().orElse(null);
        try {
            return new Sampler(
                    link == null ? LocalDuplex.starter() : link::startAsRoot,
                    Scripts.bash(scripts.sampler(), "/", host.mac(), scripts.probe()),
                    setup.scripts(),
                    report -> setup.link().ifPresent(probed -> diskHealth.note(probed, report)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Sampler.Script> scriptsFor(Host host, ClusterState state) {
        List<Sampler.Script> found = new ArrayList<>();
        for (StepOwner owner : state.catalog().owners()) {
            List<Step> steps = owner.steps().of(host.isMaster() ? Trigger.MASTER_METRICS : Trigger.DEVICE_METRICS);
            if (!steps.isEmpty() && (host.isMaster() ? state.wants(owner) : state.setsUp(owner, host))) {
                for (Step step : steps) {
                    if (owner.steps().folder().files().get(step.path()) instanceof FolderFile.Small file
                            && file.bytes().indexOf(0) < 0) {
                        String text = new String(file.bytes().getBytes(ISO_8859_1), UTF_8);
                        found.add(new Sampler.Script(
                                step.timeLimit().orElse(SCRIPT_LIMIT),
                                (step.needsBash() ? "#!/bin/bash\n" : "") + text));
                    }
                }
            }
        }
        return found.subList(0, Math.min(MAX_SCRIPTS, found.size()));
    }

    Optional<Reading> readingOf(Host host) {
        return Optional.ofNullable(posts.get(host.target()))
                .flatMap(Post::running)
                .flatMap(Sampler::reading);
    }

    @Override
    public void close() {
        starters.shutdown();
        posts.values().forEach(Post::end);
    }
}
