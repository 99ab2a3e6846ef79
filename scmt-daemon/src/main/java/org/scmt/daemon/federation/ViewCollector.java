package org.scmt.daemon.federation;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.scmt.api.federation.ClusterCalls;
import org.scmt.daemon.base.common.Timers;
import org.scmt.invoked.InvokedClient;
import org.scmt.invoked.Refusal;

/** Collects another daemon's answer into views, and refuses an answer that is too large or invalid. */
final class ViewCollector implements Consumer<ClusterCalls.Observation> {
    static final String NAME = "[a-z0-9][a-z0-9._-]{0,62}";
    static final int MAX_CLUSTERS = 100;
    static final int MAX_NODES = 16_000;
    private static final int MAX_BYTES = 32 << 20;
    private static final int MAX_DEPTH = 8;
    private static final Pattern PATH = Pattern.compile(NAME + "(/" + NAME + "){0," + (MAX_DEPTH - 2) + "}");
    private static final Duration TIME_LIMIT = Duration.ofSeconds(60);

    private final List<ClusterView> views = new ArrayList<>();
    private final InvokedClient client;
    private int items;

    private ViewCollector(InvokedClient client) {
        this.client = client;
    }

    /** The first view is the daemon's own. All paths start with the given one. */
    static List<ClusterView> of(RemoteDaemon remote, String path, boolean direct, ClusterCalls.Observe how)
            throws IOException {
        ViewCollector answer = new ViewCollector(remote.connect());
        try (InvokedClient client = answer.client;
                Timers watch = new Timers("observe")) {
            // A daemon that hangs while answering still sends keep-alives, so the total time is limited too.
            watch.after(TIME_LIMIT, () -> IOUtils.closeQuietly(client));
            client.call(remote.token(), ClusterCalls.OBSERVE, how, answer);
        }
        if (answer.views.isEmpty()) {
            throw invalid();
        }
        String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
        String id = answer.views.get(0).head().id();
        ClusterCalls.Head own = new ClusterCalls.Head(path, id, remote.way(), now, false, direct, null);
        return answer.views.stream()
                .map(view -> view.with(view.path().isEmpty() ? own : below(path, view.head())))
                .toList();
    }

    private static ClusterCalls.Head below(String top, ClusterCalls.Head head) {
        String path = top + "/" + head.path();
        return new ClusterCalls.Head(
                path, head.id(), head.way(), head.seen(), head.stale(), head.direct(), head.error());
    }

    @Override
    public void accept(ClusterCalls.Observation noteLease) {
        if (++items > 3 * MAX_NODES || views.size() > MAX_CLUSTERS || client.bytesReceived() > MAX_BYTES) {
            throw Refusal.failed("Its answer exceeds the limits of " + MAX_CLUSTERS + " clusters, " + MAX_NODES
                    + " nodes or 32 MiB.");
        }
        if (!RecordValidator.holdsFor(noteLease) || (noteLease.head() == null && views.isEmpty())) {
            throw invalid();
        }
        if (noteLease.head() != null) {
            begin(noteLease.head());
        }
        ClusterView view = views.get(views.size() - 1);
        Optional.ofNullable(noteLease.node()).ifPresent(view.nodes()::add);
        Optional.ofNullable(noteLease.host()).ifPresent(view.hosts()::add);
        Optional.ofNullable(noteLease.alert()).ifPresent(view.alerts()::add);
    }

    private void begin(ClusterCalls.Head head) {
        if (views.isEmpty()
                ? !head.path().isEmpty()
                : head.way() == null
                        || !PATH.matcher(head.path()).matches()
                        || views.stream().anyMatch(view -> view.path().equals(head.path()))) {
            throw Refusal.failed("Its clusters nest more than " + MAX_DEPTH + " deep, or their names are invalid.");
        }
        views.add(new ClusterView(head, new ArrayList<>(), new ArrayList<>(), new ArrayList<>()));
    }

    private static Refusal invalid() {
        return Refusal.failed("Its answer is not valid.");
    }
}
