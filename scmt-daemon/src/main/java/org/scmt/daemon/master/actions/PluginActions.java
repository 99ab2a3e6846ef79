package org.scmt.daemon.master.actions;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.scmt.api.base.Note;
import org.scmt.api.master.PlanLine;
import org.scmt.api.master.PluginCalls;
import org.scmt.api.master.PluginInfo;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.master.ledger.Ledger;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Conflicts;
import org.scmt.daemon.master.plugins.Catalog;
import org.scmt.daemon.master.plugins.Install;
import org.scmt.daemon.master.plugins.InstallRequest;
import org.scmt.daemon.master.plugins.Installs;
import org.scmt.daemon.master.plugins.PluginScanner;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.master.reconciler.Preflight;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.master.reports.DryRun;
import org.scmt.daemon.master.reports.PluginReport;
import org.scmt.daemon.master.scopes.NodeScope;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Refusal;

/** Lists, installs and uninstalls plugins. These handlers only store the desired state. The reconciler applies it. */
public record PluginActions(
        PluginScanner scanner,
        Installs installs,
        Ledger ledger,
        Reconciler reconciler,
        Preflight preflight,
        UninstallLosses losses,
        EventLog events) {
    public void addTo(Router router) {
        router.add(PluginCalls.PLUGINS, Role.VIEWER, this::list);
        router.add(PluginCalls.PLAN_PLUGIN, Role.ADMIN, this::plan);
        router.add(PluginCalls.PLAN_UNINSTALL, Role.ADMIN, (request, call) -> call.send(lossesOf(request.plugins())));
        router.addChange(
                PluginCalls.INSTALL_PLUGIN,
                this::install,
                request -> String.join(" ", request.plugins())
                        + request.settings().keySet().stream()
                                .map(key -> " --set " + key + "=...")
                                .collect(joining())
                        + (request.on() == null ? "" : " --on " + request.on()));
        router.addChange(
                PluginCalls.UNINSTALL_PLUGIN,
                this::uninstall,
                request -> String.join(" ", request.plugins()) + (request.purge() ? " --purge" : ""));
    }

    private void list(PluginCalls.Plugins request, Call<PluginInfo> call) {
        ClusterStatus status = freshOverview();
        Catalog catalog = status.state().catalog();
        PluginReport report = new PluginReport(status);
        Stream<StepOwner> plugins = request.plugins().isEmpty()
                ? catalog.plugins().stream()
                        .filter(report::isWorthListing)
                        .sorted(Comparator.comparing(StepOwner::name))
                : request.plugins().stream().map(catalog::plugin).distinct();
        plugins.map(plugin -> report.of(plugin, call.caller().role() == Role.ADMIN))
                .toList()
                .forEach(call::send);
    }

    private void plan(PluginCalls.Install request, Call<PlanLine> call) {
        ClusterStatus status = freshOverview();
        InstallRequest install = new InstallRequest(status.state().catalog(), installs.all(), request.plugins());
        Optional<NodeScope> scope = scopeOf(request, status.state(), note -> {});
        ClusterState state = status.state().withInstalls(installs.with(install.installs(request.settings(), scope)));
        Conflicts.requireNone(state, install.owners());
        DryRun.of(state, install.owners()).forEach(call::send);
    }

    private void install(PluginCalls.Install request, Call<Note> call) {
        ClusterStatus status = freshOverview();
        InstallRequest install = new InstallRequest(status.state().catalog(), installs.all(), request.plugins());
        Optional<NodeScope> scope = scopeOf(request, status.state(), call::send);
        ClusterState state = status.state().withInstalls(installs.with(install.installs(request.settings(), scope)));
        if (!request.endJobs()) {
            UninstallLosses.requireNoJobs(losses.between(status.state(), state));
        }
        install.owners()
                .forEach(owner -> owner.steps()
                        .warnings()
                        .forEach(warning -> call.send(new Note("Warning: " + owner.name() + ": " + warning))));

        if (install.owners().stream()
                .anyMatch(owner -> !owner.steps().of(Trigger.MASTER_CHECK).isEmpty()
                        || !owner.steps().of(Trigger.DEVICE_CHECK).isEmpty())) {
            call.send(new Note("Checking that it can be installed."));
        }
        preflight.requirePass(state, install.owners());
        synchronized (installs) {
            // Computed again, because another install may have finished during the checks.
            List<Install> changes = new InstallRequest(state.catalog(), installs.all(), request.plugins())
                    .installs(request.settings(), scope);
            List<Install> fresh = changes.stream()
                    .filter(change -> installs.find(change.name())
                            .filter(Install::isWanted)
                            .isEmpty())
                    .toList();
            installs.save(changes);
            fresh.forEach(change ->
                    events.add(EventLog.Kind.INSTALLED, null, "The plugin " + change.name() + " is being installed."));
        }
        new StepRepeats(ledger, reconciler).retryFailuresOf(install.owners());
    }

    private static Optional<NodeScope> scopeOf(PluginCalls.Install request, ClusterState state, Consumer<Note> notes) {
        return OnOption.parse(
                request.on(),
                request.plugins().stream()
                        .map(name -> state.catalog().plugin(name).name())
                        .toList(),
                state,
                notes);
    }

    private PluginCalls.Losses lossesOf(List<String> plugins) {
        ClusterState state = freshOverview().state();
        return losses.of(
                state, plugins.stream().map(state.catalog()::plugin).distinct().toList());
    }

    private void uninstall(PluginCalls.Uninstall request, Call<Note> call) {
        if (!request.endJobs()) {
            UninstallLosses.requireNoJobs(lossesOf(request.plugins()));
        }
        Catalog catalog = scanner.rescan();
        List<StepOwner> leaving =
                request.plugins().stream().map(catalog::installable).distinct().toList();
        synchronized (installs) {
            List<Install> changes = leaving.stream()
                    .map(plugin -> withdrawn(plugin, leaving, catalog, request.purge()))
                    .toList();
            installs.save(changes);
        }
        leaving.forEach(plugin ->
                events.add(EventLog.Kind.UNINSTALLED, null, "The plugin " + plugin.name() + " is being uninstalled."));
        new StepRepeats(ledger, reconciler).retryFailuresOf(leaving);
    }

    private Install withdrawn(StepOwner plugin, List<StepOwner> leaving, Catalog catalog, boolean purge) {
        List<String> dependants = installs.all().values().stream()
                .filter(Install::isWanted)
                .map(Install::name)
                .filter(name ->
                        catalog.requirements(name).contains(plugin.name()) && !leaving.contains(catalog.get(name)))
                .sorted()
                .toList();
        if (!dependants.isEmpty()) {
            throw Refusal.badInput(plugin.name() + " is required by " + String.join(" and ", dependants)
                    + ". To remove them all: scmt uninstall-plugin " + String.join(" ", dependants) + " "
                    + plugin.name());
        }
        boolean hasTraces =
                ledger.hostLedgers().values().stream().anyMatch(hostLedger -> hostLedger.hasBegun(plugin.name()));
        return installs.find(plugin.name())
                .filter(install -> install.isWanted()
                        || hasTraces
                        || (purge && !install.settings().isEmpty()))
                .orElseThrow(() -> Refusal.badInput(plugin.name() + " is not installed. See: scmt plugins"))
                .with(purge ? Install.DesiredState.PURGED : Install.DesiredState.UNINSTALLED);
    }

    private ClusterStatus freshOverview() {
        scanner.rescan();
        return reconciler.status();
    }
}
