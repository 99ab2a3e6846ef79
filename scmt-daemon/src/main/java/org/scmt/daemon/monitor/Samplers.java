package org.scmt.daemon.monitor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import org.scmt.api.Mac;
import org.scmt.daemon.common.Deadline;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.folders.FolderFile;
import org.scmt.daemon.heartbeat.Wear;
import org.scmt.daemon.links.Link;
import org.scmt.daemon.links.Links;
import org.scmt.daemon.metrics.Reading;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.plan.Node;
import org.scmt.daemon.plan.World;
import org.scmt.daemon.plugins.Owner;
import org.scmt.daemon.shell.LocalDuplex;
import org.scmt.daemon.shell.Scripts;
import org.scmt.daemon.steps.Step;
import org.scmt.daemon.steps.Trigger;

/** Keeps a sampler running on the master and on each node that has a link. */
public final class Samplers implements AutoCloseable {
    private static final Duration BETWEEN_STARTS = Duration.ofSeconds(5);
    private static final Duration SCRIPT_LIMIT = Duration.ofSeconds(30);
    private static final int MAX_SCRIPTS = 32;

    private final Links links;
    private final Wear wear;
    private final Scripts scripts;
    private final ExecutorService starters = Timers.pool("sample", 8);
    private final Map<String, Post> posts = new ConcurrentHashMap<>();

    /** What a sampler is started with. If any of it changes, so does the sampler. */
    private record Setup(Optional<Link> link, List<Sampler.Script> scripts) {}

    private record Post(Setup setup, CompletableFuture<Sampler> sampler, Deadline earliestRestart) {
        Optional<Sampler> running() {
            return sampler.isCompletedExceptionally() ? Optional.empty() : Optional.ofNullable(sampler.getNow(null));
        }

        void end() {
            CompletableFuture<Void> unused = sampler.thenAccept(Sampler::close);
        }
    }

    public Samplers(Links links, Wear wear, Scripts scripts) {
        this.links = links;
        this.wear = wear;
        this.scripts = scripts;
    }

    /** Starts and ends samplers as the world demands, and reads them all. */
    void tend(World world) {
        Set<String> wanted = new HashSet<>();
        for (Node node : world.nodes()) {
            Host host = node.host();
            Optional<Link> link = host.isMaster() ? Optional.empty() : links.find(Mac.parse(host.mac()));
            if (host.isMaster() || link.isPresent()) {
                wanted.add(host.target());
                tend(host, new Setup(link, scriptsFor(host, world)));
            }
        }
        List.copyOf(posts.keySet()).stream()
                .filter(target -> !wanted.contains(target))
                .forEach(target -> requireNonNull(posts.remove(target)).end());
    }

    private void tend(Host host, Setup setup) {
        Post post = posts.get(host.target());
        if (post != null
                && post.setup().equals(setup)
                && (drain(post) || !post.earliestRestart().hasPassed())) {
            return;
        }
        Optional.ofNullable(post).ifPresent(Post::end);
        posts.put(
                host.target(),
                new Post(
                        setup,
                        CompletableFuture.supplyAsync(() -> start(host, setup), starters),
                        Deadline.after(BETWEEN_STARTS)));
    }

    /** Returns false if the sampler has ended, or could not start. */
    private static boolean drain(Post post) {
        try {
            if (post.running().isPresent()) {
                post.running().get().drain();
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
                    report -> setup.link().ifPresent(probed -> wear.note(probed, report)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Sampler.Script> scriptsFor(Host host, World world) {
        List<Sampler.Script> found = new ArrayList<>();
        for (Owner owner : world.catalog().owners()) {
            List<Step> steps = owner.steps().of(host.isMaster() ? Trigger.MASTER_METRICS : Trigger.DEVICE_METRICS);
            if (!steps.isEmpty() && (host.isMaster() ? world.wants(owner) : world.wants(owner, host))) {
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
