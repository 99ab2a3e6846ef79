package org.scmt.daemon.federation;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.scmt.api.federation.ClusterCalls;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.invoked.Refusal;

/** One observed cluster and all clusters below it. It has its own thread, so a hung cluster delays no other. */
final class ObservedTree implements AutoCloseable {
    static final Duration POLL_INTERVAL = Duration.ofSeconds(5);

    private final String name;
    private final RemoteDaemon remote;
    private final String ownId;
    private final ViewCache cache;
    private final EventLog events;
    private final Timers timers = new Timers("cluster");
    private volatile List<ClusterView> views;

    /** The views must not be empty. */
    ObservedTree(
            String name, RemoteDaemon remote, String ownId, List<ClusterView> views, ViewCache cache, EventLog events) {
        this.name = name;
        this.remote = remote;
        this.ownId = ownId;
        this.views = views;
        this.cache = cache;
        this.events = events;
    }

    void start() {
        Runnable look = () -> look(new ClusterCalls.Observe(false, List.of()));
        timers.after(Duration.ZERO, look);
        timers.every(POLL_INTERVAL, look);
    }

    RemoteDaemon remote() {
        return remote;
    }

    List<ClusterView> views() {
        return views;
    }

    void look(ClusterCalls.Observe how) {
        adopt(walk(name, remote, views, how));
    }

    /** If that cluster is unreachable, the clusters that it observed are polled directly. */
    private List<ClusterView> walk(String path, RemoteDaemon way, List<ClusterView> before, ClusterCalls.Observe how) {
        try {
            return ViewCollector.of(way, path, !path.equals(name), how);
        } catch (IOException | Refusal e) {
            List<ClusterView> below =
                    before.stream().filter(view -> view.isAtOrBelow(path)).toList();
            // A revoked token must not be bypassed.
            if (e instanceof Refusal refusal && refusal.code() == Refusal.Code.DENIED) {
                return below.stream()
                        .map(view -> view.stale(
                                view.path().equals(path) ? RemoteDaemon.explain(e) : path + " refuses the token."))
                        .toList();
            }
            List<ClusterView> found = new ArrayList<>(List.of(below.get(0).stale(RemoteDaemon.explain(e))));
            List<ClusterView> children =
                    below.stream().filter(view -> view.isChildOf(path)).toList();
            Timers.inParallel(children, child -> walk(child.path(), daemonOf(child), below, how))
                    .forEach(found::addAll);
            return found;
        }
    }

    private static RemoteDaemon daemonOf(ClusterView view) {
        ClusterCalls.Way way = requireNonNull(view.head().way());
        return new RemoteDaemon(way.url(), way.certificate(), way.pass());
    }

    private synchronized void adopt(List<ClusterView> seen) {
        // Two admins can create a cycle at the same moment. It is cut where it returns to this cluster.
        List<String> rings = seen.stream()
                .skip(1)
                .filter(view -> view.head().id().equals(ownId))
                .map(ClusterView::path)
                .toList();
        Map<String, ClusterView> before =
                views.stream().collect(Collectors.toMap(ClusterView::path, view -> view, (first, second) -> first));
        views = seen.stream()
                .filter(view -> rings.stream().noneMatch(view::isAtOrBelow))
                .toList();
        for (ClusterView view : views) {
            ClusterView old = before.get(view.path());
            boolean wasLost = old != null && old.isLost();
            if (wasLost != view.head().stale()) {
                String news = view.path() + ": "
                        + Objects.requireNonNullElse(view.head().error(), "It answers again.");
                events.add(view.head().stale() ? EventLog.Kind.CLUSTER_LOST : EventLog.Kind.CLUSTER_BACK, null, news);
            }
        }
        cache.note(views);
    }

    void forget() {
        close();
        cache.forget();
    }

    @Override
    public void close() {
        timers.close();
    }
}
