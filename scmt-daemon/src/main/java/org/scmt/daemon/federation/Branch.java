package org.scmt.daemon.federation;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.scmt.api.ClusterCalls;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.events.EventLog;
import org.scmt.invoked.Refusal;

/** One observed cluster and all below it. It has a thread of its own, so that one which hangs slows no other. */
final class Branch implements AutoCloseable {
    static final Duration BETWEEN_LOOKS = Duration.ofSeconds(5);

    private final String name;
    private final Contact contact;
    private final String ownId;
    private final LastSeen lastSeen;
    private final EventLog events;
    private final Timers timers;
    private volatile List<View> views;

    /** The views must not be empty. */
    Branch(String name, Contact contact, String ownId, List<View> views, LastSeen lastSeen, EventLog events) {
        this.name = name;
        this.contact = contact;
        this.ownId = ownId;
        this.views = views;
        this.lastSeen = lastSeen;
        this.events = events;
        this.timers = new Timers("cluster");
    }

    void start() {
        Runnable look = () -> look(new ClusterCalls.Observe(false, List.of()));
        timers.after(Duration.ZERO, look);
        timers.every(BETWEEN_LOOKS, look);
    }

    Contact contact() {
        return contact;
    }

    List<View> views() {
        return views;
    }

    void look(ClusterCalls.Observe how) {
        adopt(walk(name, contact, views, how));
    }

    /** If that cluster is out of reach, those that it observed are asked directly. */
    private List<View> walk(String path, Contact way, List<View> before, ClusterCalls.Observe how) {
        try {
            return Observation.of(way, path, !path.equals(name), how);
        } catch (IOException | Refusal e) {
            List<View> below =
                    before.stream().filter(view -> view.isAtOrBelow(path)).toList();
            // A token that was revoked is not to be got around.
            if (e instanceof Refusal refusal && refusal.code() == Refusal.Code.DENIED) {
                return below.stream()
                        .map(view -> view.stale(
                                view.path().equals(path) ? Contact.explain(e) : path + " refuses the token."))
                        .toList();
            }
            List<View> found = new ArrayList<>(List.of(below.get(0).stale(Contact.explain(e))));
            Timers.inParallel(
                            below.stream().filter(view -> view.isChildOf(path)).toList(), child -> {
                                ClusterCalls.Way known =
                                        requireNonNull(child.head().way());
                                return walk(
                                        child.path(),
                                        new Contact(known.url(), known.certificate(), known.pass()),
                                        below,
                                        how);
                            })
                    .forEach(found::addAll);
            return found;
        }
    }

    private synchronized void adopt(List<View> seen) {
        // Two admins can close a ring at the same moment. It is cut where it comes back to us.
        List<String> rings = seen.stream()
                .skip(1)
                .filter(view -> view.head().id().equals(ownId))
                .map(View::path)
                .toList();
        Map<String, View> before =
                views.stream().collect(Collectors.toMap(View::path, view -> view, (first, second) -> first));
        views = seen.stream()
                .filter(view -> rings.stream().noneMatch(view::isAtOrBelow))
                .toList();
        for (View view : views) {
            View old = before.get(view.path());
            boolean wasLost = old != null && old.isLost();
            if (wasLost != view.head().stale()) {
                events.add(
                        view.head().stale() ? EventLog.Kind.CLUSTER_LOST : EventLog.Kind.CLUSTER_BACK,
                        null,
                        view.path() + ": "
                                + Objects.requireNonNullElse(view.head().error(), "It answers again."));
            }
        }
        lastSeen.note(views);
    }

    void forget() {
        close();
        lastSeen.forget();
    }

    @Override
    public void close() {
        timers.close();
    }
}
