package org.scmt.daemon.monitoring;

import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.scmt.api.monitoring.TreeInfo;
import org.scmt.daemon.base.BaseArea;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.federation.ClusterView;
import org.scmt.daemon.federation.Federation;
import org.scmt.daemon.master.MasterArea;
import org.scmt.daemon.master.reconciler.ReportSteps;
import org.scmt.daemon.master.reconciler.SingleSteps;
import org.scmt.daemon.monitoring.actions.EventActions;
import org.scmt.daemon.monitoring.actions.MetricActions;
import org.scmt.daemon.monitoring.alerts.AlertActions;
import org.scmt.daemon.monitoring.alerts.Alerts;
import org.scmt.daemon.monitoring.alerts.Silences;
import org.scmt.daemon.monitoring.delivery.Channel;
import org.scmt.daemon.monitoring.delivery.Outbox;
import org.scmt.daemon.monitoring.history.Histories;
import org.scmt.daemon.monitoring.network.NetworkMonitor;
import org.scmt.daemon.monitoring.sampling.HostListing;
import org.scmt.daemon.monitoring.sampling.Monitor;
import org.scmt.daemon.monitoring.sampling.Samplers;
import org.scmt.daemon.monitoring.sources.NodeSources;
import org.scmt.daemon.nodes.NodesArea;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Router;

/** Builds the parts that measure hosts, keep their history and raise alerts. */
public record MonitoringArea(Histories histories, Monitor monitor, HostListing listing, AlertActions alertActions) {
    public static MonitoringArea build(MasterArea master, Federation federation, Router router) {
        BaseArea base = master.base();
        NodesArea nodes = master.nodes();
        Histories histories = base.own(new Histories(base.layout().data().resolve("metrics")));
        Samplers samplers = base.own(new Samplers(
                nodes.links(),
                nodes.diskHealth(),
                nodes.scripts(),
                nodes.tree(),
                () -> base.settings().relayFanOut()));
        router.add(
                TreeInfo.ACTION,
                Role.VIEWER,
                (nothing, call) -> call.send(nodes.tree().describe()));
        ReportSteps reports = new ReportSteps(
                new SingleSteps(master.shells(), master.reconciler()), master.commandShells(), master.reconciler());
        NetworkMonitor network = base.own(new NetworkMonitor(reports));
        Monitor monitor = base.own(new Monitor(master.reconciler(), samplers, histories, network));
        network.start(monitor::measured, base.currentSettings(), router);
        NodeSources sources = new NodeSources(reports, base.events());
        sources.start(base.own(new Timers("sources")));
        HostListing listing =
                new HostListing(master.reconciler(), monitor, federation, sources::views, base.clusterName());

        Supplier<List<Channel>> channels = () -> Channel.all(base.settings().alerts());
        Outbox outbox = base.own(new Outbox(
                Outbox.Topic.ALERT, base.database(), base.events(), base.clusterName(), Channel.byName(channels)));
        base.currentSettings().onChange(outbox::retryNow);
        Silences silences = new Silences(base.database(), nodes.devices()::namesByKey);
        Alerts alerts = new Alerts(
                base.database(), base.events(), () -> base.settings().alerts().rules(), silences, outbox, channels);
        AlertActions alertActions =
                new AlertActions(alerts, silences, outbox, monitor, master.reconciler(), federation);

        alertActions.addTo(router);
        new MetricActions(monitor, histories, alerts, listing).addTo(router);
        new EventActions(base.events()).addTo(router);
        return new MonitoringArea(histories, monitor, listing, alertActions);
    }

    /** The supplier names the hosts that are expected to be unreachable, as in a reboot. */
    public void start(Supplier<Set<String>> excused) {
        monitor.start(hosts -> alertActions.alerts().review(hosts, excused.get(), monitor.causes()));
        alertActions.outbox().wake();
    }

    /** This cluster, as an observer sees it. */
    public ClusterView ownView() {
        return listing.own(alertActions.alerts().list(false));
    }
}
