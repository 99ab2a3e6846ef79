package org.scmt.daemon.monitoring.network;

import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.scmt.api.base.Mac;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.api.monitoring.NetworkMap;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.config.CurrentSettings;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.master.reconciler.ReportSteps;
import org.scmt.daemon.master.reports.Selection;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Router;

/** Keeps the map of the network current. */
public final class NetworkMonitor implements AutoCloseable {
    private static final Duration BETWEEN_READINGS = Duration.ofSeconds(30);

    /** For a master whose network port is missing. */
    private static final Mac NO_PORT = new Mac(0);

    private final Reconciler reconciler;
    private final FabricReader reader;
    private final ErrorTrends trends = new ErrorTrends();
    private final Timers readings = new Timers("switches");
    private volatile NetworkMap map = new NetworkMap(List.of(), List.of(), List.of());
    private volatile HostCables cables = new HostCables(map);

    public NetworkMonitor(ReportSteps steps) {
        this.reconciler = steps.reconciler();
        this.reader = new FabricReader(steps);
    }

    /** The supplier gives the hosts as they were measured. */
    public void start(Supplier<List<HostMetrics>> hosts, CurrentSettings settings, Router router) {
        Runnable read = () -> reader.read(hosts.get());
        readings.after(Duration.ZERO, read);
        readings.every(BETWEEN_READINGS, read);
        settings.onChange(() -> readings.after(Duration.ZERO, read));
        router.add(NetworkMap.ACTION, Role.VIEWER, (request, call) -> {
            ClusterStatus status = reconciler.status();
            Set<String> chosen = request.nodes() == null
                    ? Set.of()
                    : Set.copyOf(Selection.parse(request.nodes(), status).names(status.plan()));
            if (request.fresh() && call.caller().role() == Role.ADMIN) {
                read.run();
                update(hosts.get());
            }
            call.send(ShortestWays.marked(map, chosen));
        });
    }

    /** Builds the map again from these hosts and the latest readings. */
    public synchronized void update(List<HostMetrics> measured) {
        ClusterState state = reconciler.state();
        Map<String, String> macs =
                new HashMap<>(Map.of(Host.MASTER, state.master().mac()));
        state.nodes().forEach(node -> macs.put(node.host().name(), node.host().mac()));
        Map<Mac, HostMetrics> hosts = new LinkedHashMap<>();
        measured.forEach(host -> Optional.ofNullable(macs.get(host.name()))
                .ifPresent(mac -> hosts.put(Mac.tryParse(mac).orElse(NO_PORT), host)));
        FabricReader.Readings read = reader.latest();
        map = new MapBuilder(hosts, read.switches().values(), read.infiniband()).build(trends, read.faults());
        cables = new HostCables(map);
    }

    public HostMetrics withCables(HostMetrics host) {
        return cables.addTo(host);
    }

    @Override
    public void close() {
        readings.close();
    }
}
