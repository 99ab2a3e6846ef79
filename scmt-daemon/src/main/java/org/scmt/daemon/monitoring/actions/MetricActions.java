package org.scmt.daemon.monitoring.actions;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Durations;
import org.scmt.api.base.Note;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.api.monitoring.MetricCalls;
import org.scmt.api.monitoring.Series;
import org.scmt.daemon.base.conditions.Metric;
import org.scmt.daemon.monitoring.alerts.Alerts;
import org.scmt.daemon.monitoring.history.Histories;
import org.scmt.daemon.monitoring.query.Response;
import org.scmt.daemon.monitoring.sampling.HostListing;
import org.scmt.daemon.monitoring.sampling.Monitor;
import org.scmt.daemon.monitoring.sampling.Prometheus;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Refusal;

/** Handles requests for current metrics and their history. */
public record MetricActions(Monitor monitor, Histories histories, Alerts alerts, HostListing listing) {
    private static final int MAX_SERIES = 64;

    public void addTo(Router router) {
        router.add(
                MetricCalls.METRICS,
                Role.VIEWER,
                (request, call) -> listing.hosts(request).forEach(call::send));
        router.add(MetricCalls.HISTORY, Role.VIEWER, this::history);
        router.add(MetricCalls.OWN_METRICS, Role.VIEWER, this::ownMetrics);
        router.add(MetricCalls.QUERY, Role.VIEWER, (request, call) -> call.send(Response.to(request.xml(), nodes())));
        router.add(
                MetricCalls.PROMETHEUS,
                Role.VIEWER,
                (request, call) -> call.send(new Note(Prometheus.page(monitor.hosts(), alerts.list(false)))));
    }

    private List<HostMetrics> nodes() {
        return listing.hosts(new Arguments.Filter(null, null))
                .filter(host -> host.id() > 0)
                .toList();
    }

    private void history(MetricCalls.History request, Call<Series> call) {
        List<HostMetrics> named = request.node() == null
                ? List.of()
                : listing.hosts(new Arguments.Filter(request.node(), null)).toList();
        if ((request.node() != null && named.size() != 1)
                || request.metrics().isEmpty()
                || request.metrics().size() > MAX_SERIES) {
            throw Refusal.badInput("Name 1 to " + MAX_SERIES + " metrics, and one node or none for the whole cluster.");
        }
        Duration range = Durations.parse(Objects.requireNonNullElse(request.range(), "1h"));
        Instant now = Instant.now();
        int id = named.isEmpty() ? Histories.CLUSTER : named.get(0).id();
        request.metrics().stream()
                .map(metric -> histories.read(id, metric, now, range))
                .toList()
                .forEach(call::send);
    }

    private void ownMetrics(Arguments.Chosen request, Call<MetricCalls.MetricName> call) {
        listing.hosts(new Arguments.Filter(request.nodes(), null))
                .flatMap(host ->
                        Stream.concat(histories.otherMetrics(host.id()).stream(), host.metrics().keySet().stream()))
                .filter(metric -> Metric.named(metric).isEmpty())
                .distinct()
                .sorted()
                .forEach(metric -> call.send(new MetricCalls.MetricName(metric)));
    }
}
