package org.scmt.daemon.federation;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.scmt.api.base.Layout;
import org.scmt.api.base.Text;
import org.scmt.api.federation.ClusterCalls;
import org.scmt.daemon.base.common.SecretFile;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Refusal;

/** The store of the clusters that this one observes. A read never waits for another cluster. */
public final class Federation implements AutoCloseable {
    private final Database database;
    private final EventLog events;
    private final Layout layout;
    private final String id;
    private final Map<String, ObservedTree> trees = new ConcurrentSkipListMap<>();

    private record Stored(String name, String url, String certificate) {}

    /** The id identifies this cluster, whichever machine is its master. */
    public Federation(Database database, EventLog events, Layout layout, String id) {
        this.database = database;
        this.events = events;
        this.layout = layout;
        this.id = id;
        Database.RowReader<Stored> stored =
                row -> new Stored(row.getString("name"), row.getString("url"), row.getString("certificate"));
        for (Stored known : database.list(stored, "SELECT * FROM clusters")) {
            RemoteDaemon remote = new RemoteDaemon(known.url(), known.certificate(), tokenOf(known.name()));
            grow(known.name(), remote, memory -> memory.read(known.name(), remote));
        }
    }

    /** A token may give root access to that cluster, so it is stored in a file and not in the database. */
    private Path tokenFile(String name) {
        return layout.data().resolve("tokens/cluster-" + name);
    }

    private String tokenOf(String name) {
        try {
            return Files.readString(tokenFile(name)).strip();
        } catch (IOException e) {
            // The cluster is then shown as refusing its token, with advice on what to do.
            return "";
        }
    }

    public String id() {
        return id;
    }

    /** Returns each cluster once. Of two routes to a cluster, a working one is preferred, and then the shorter. */
    public List<ClusterView> views() {
        List<ClusterView> all = trees.values().stream()
                .flatMap(observedTree -> observedTree.views().stream())
                .toList();
        Comparator<ClusterView> better = Comparator.comparing(
                        (ClusterView view) -> view.head().stale())
                .thenComparingInt(view -> StringUtils.countMatches(view.path(), '/'));
        Map<String, ClusterView> best = all.stream()
                .collect(Collectors.toMap(view -> view.head().id(), view -> view, BinaryOperator.minBy(better)));
        return best.values().stream()
                .sorted(Comparator.comparing(view -> view.path().replace('/', ' ')))
                .toList();
    }

    /** Polls all clusters now, unless this cluster is already in the trail, which means a cycle. */
    public void refresh(List<String> trail) {
        if (!trail.contains(id) && trail.size() < ViewCollector.MAX_CLUSTERS) {
            ClusterCalls.Observe how = new ClusterCalls.Observe(
                    true, Stream.concat(trail.stream(), Stream.of(id)).toList());
            Timers.inParallel(List.copyOf(trees.values()), observedTree -> {
                observedTree.look(how);
                return observedTree;
            });
        }
    }

    /** Adds a cluster, or changes how an existing one is reached. Returns the pinned certificate. */
    public String add(ClusterCalls.Add request, String ownName) {
        String name = request.name().strip().toLowerCase(Locale.ROOT);
        if (!name.matches(ViewCollector.NAME) || name.equalsIgnoreCase(ownName)) {
            throw Refusal.badInput(
                    Text.quote(name)
                            + " is not a valid cluster name. Use letters, digits, dots and hyphens, and not this cluster's own name.");
        }
        RemoteDaemon remote;
        List<ClusterView> seen;
        try {
            remote = RemoteDaemon.typed(request.url(), request.certificate(), request.token());
            seen = firstLook(name, remote);
        } catch (IOException e) {
            throw Refusal.failed(
                    RemoteDaemon.explain(e) + " On that master, check remote.address and 'scmt certificate'.");
        }
        synchronized (this) {
            requirePlace(name, seen);
            try {
                SecretFile.write(tokenFile(name), remote.token() + "\n");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            String statement = "REPLACE INTO clusters (name, url, certificate) VALUES (?, ?, ?)";
            database.writeDurably(sql -> sql.execute(statement, name, remote.url(), remote.certificate()));
            grow(name, remote, memory -> {
                memory.note(seen);
                return seen;
            });
        }
        return remote.certificate();
    }

    private List<ClusterView> firstLook(String name, RemoteDaemon remote) throws IOException {
        try {
            return ViewCollector.of(remote, name, false, new ClusterCalls.Observe(true, List.of(id)));
        } catch (Refusal refusal) {
            throw Refusal.failed(RemoteDaemon.explain(refusal)
                    + (refusal.code() == Refusal.Code.DENIED
                            ? " Make one on that master with: scmt token create --role viewer"
                            : ""));
        }
    }

    private void requirePlace(String name, List<ClusterView> seen) {
        for (ClusterView view : seen) {
            if (view.head().id().equals(id)) {
                throw Refusal.badInput(
                        view.path().equals(name)
                                ? "That is this cluster itself."
                                : "That would be a cycle: this cluster is its "
                                        + view.path().substring(name.length() + 1) + ".");
            }
        }
        String newId = seen.get(0).head().id();
        for (ClusterView view : views()) {
            if (view.path().equals(name) != view.head().id().equals(newId)) {
                throw Refusal.badInput(
                        view.path().equals(name)
                                ? "Another cluster is called " + name + ". First: scmt cluster remove " + name
                                : "That cluster is observed already, as " + view.path() + ".");
            }
        }
        List<ClusterView> all = Stream.concat(views().stream().filter(view -> !view.isAtOrBelow(name)), seen.stream())
                .toList();
        if (all.size() > ViewCollector.MAX_CLUSTERS
                || all.stream().mapToInt(view -> view.nodes().size()).sum() > ViewCollector.MAX_NODES) {
            throw Refusal.badInput("One master observes at most " + ViewCollector.MAX_CLUSTERS + " clusters and "
                    + ViewCollector.MAX_NODES + " nodes.");
        }
    }

    private void grow(String name, RemoteDaemon remote, Function<ViewCache, List<ClusterView>> first) {
        ViewCache memory = new ViewCache(layout.data().resolve("clusters/" + name + ".json"));
        ObservedTree observedTree = new ObservedTree(name, remote, id, first.apply(memory), memory, events);
        Optional.ofNullable(trees.put(name, observedTree)).ifPresent(ObservedTree::close);
        observedTree.start();
    }

    public synchronized void remove(String typed) {
        String name = typed.strip().toLowerCase(Locale.ROOT);
        ObservedTree observedTree = trees.get(name);
        if (observedTree == null) {
            throw Refusal.badInput(
                    "No cluster " + Text.quote(name) + " was added here. " + Spelling.suggest(name, trees.keySet()));
        }
        database.writeDurably(sql -> sql.execute("DELETE FROM clusters WHERE name = ?", name));
        trees.remove(name);
        observedTree.forget();
        FileUtils.deleteQuietly(tokenFile(name).toFile());
    }

    /** Finds an observed cluster at any depth, and refuses an unknown name. */
    public ClusterView named(String typed) {
        String path = typed.strip().toLowerCase(Locale.ROOT);
        List<ClusterView> all = views();
        for (ClusterView view : all) {
            if (view.path().equals(path)) {
                return view;
            }
        }
        List<String> known = all.stream().map(ClusterView::path).toList();
        String advice = known.isEmpty() ? "See: scmt cluster --help" : Spelling.suggest(path, known);
        throw Refusal.badInput("There is no cluster " + Text.quote(path) + ". " + advice);
    }

    /** Returns the next hop on the route to that cluster. */
    public RemoteDaemon towards(ClusterView view) {
        return Optional.ofNullable(trees.get(view.path().split("/", 2)[0]))
                .orElseThrow(() -> Refusal.failed("That cluster has just been removed."))
                .remote();
    }

    @Override
    public void close() {
        trees.values().forEach(ObservedTree::close);
    }

    public void addTo(Router router, String ownName, Supplier<ClusterView> own) {
        new ClusterActions(this, ownName, own).addTo(router);
        new RelayActions(this, router, ownName).addTo();
    }
}
