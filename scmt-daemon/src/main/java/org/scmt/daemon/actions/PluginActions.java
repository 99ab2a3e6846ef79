package org.scmt.daemon.actions;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.api.Actions;
import org.scmt.api.Note;
import org.scmt.api.PlanLine;
import org.scmt.api.PluginInfo;
import org.scmt.daemon.access.Role;
import org.scmt.daemon.config.Settings;
import org.scmt.daemon.devices.Device;
import org.scmt.daemon.events.EventLog;
import org.scmt.daemon.ledger.Ledger;
import org.scmt.daemon.master.Overview;
import org.scmt.daemon.master.Preflight;
import org.scmt.daemon.master.Reconciler;
import org.scmt.daemon.plan.World;
import org.scmt.daemon.plugins.Catalog;
import org.scmt.daemon.plugins.Install;
import org.scmt.daemon.plugins.InstallRequest;
import org.scmt.daemon.plugins.Installs;
import org.scmt.daemon.plugins.Owner;
import org.scmt.daemon.plugins.Shelf;
import org.scmt.daemon.reports.DryRun;
import org.scmt.daemon.reports.PluginReport;
import org.scmt.daemon.reports.Selection;
import org.scmt.daemon.steps.Trigger;
import org.scmt.invoked.Refusal;

/** Listing, installing and uninstalling plugins. These only record a wish; the reconciler does the work. */
public record PluginActions(
        Shelf shelf,
        Installs installs,
        Ledger ledger,
        Reconciler reconciler,
        Preflight preflight,
        UninstallLosses losses,
        EventLog events) {
    public void addTo(Router router) {
        router.add(Actions.PLUGINS, Role.VIEWER, this::list);
        router.add(Actions.PLAN_PLUGIN, Role.ADMIN, this::plan);
        router.add(Actions.PLAN_UNINSTALL, Role.ADMIN, (request, call) -> call.send(lossesOf(request.plugins())));
        router.addChange(
                Actions.INSTALL_PLUGIN,
                this::install,
                request -> String.join(" ", request.plugins())
                        + request.settings().keySet().stream()
                                .map(key -> " --set " + key + "=...")
                                .collect(joining())
                        + (request.on() == null ? "" : " --on " + request.on()));
        router.addChange(
                Actions.UNINSTALL_PLUGIN,
                this::uninstall,
                request -> String.join(" ", request.plugins()) + (request.purge() ? " --purge" : ""));
    }

    private void list(Actions.Plugins request, Call<PluginInfo> call) {
        Overview overview = freshOverview();
        Catalog catalog = overview.world().catalog();
        PluginReport report = new PluginReport(overview);
        Stream<Owner> plugins = request.plugins().isEmpty()
                ? catalog.plugins().stream().filter(report::isWorthListing).sorted(Comparator.comparing(Owner::name))
                : request.plugins().stream().map(catalog::plugin).distinct();
        plugins.map(plugin -> report.of(plugin, call.caller().role() == Role.ADMIN))
                .toList()
                .forEach(call::send);
    }

    private void plan(Actions.Install request, Call<PlanLine> call) {
        Overview overview = freshOverview();
        InstallRequest install = new InstallRequest(overview.world().catalog(), installs.all(), request.plugins());
        World world = overview.world().withInstalls(installs.with(changes(install, request, overview)));
        DryRun.of(world, install.owners()).forEach(call::send);
    }

    private void install(Actions.Install request, Call<Note> call) {
        Overview overview = freshOverview();
        InstallRequest install = new InstallRequest(overview.world().catalog(), installs.all(), request.plugins());
        World world = overview.world().withInstalls(installs.with(changes(install, request, overview)));
        install.owners()
                .forEach(owner -> owner.steps()
                        .warnings()
                        .forEach(warning -> call.send(new Note("Warning: " + owner.name() + ": " + warning))));

        if (install.owners().stream()
                .anyMatch(owner -> !owner.steps().of(Trigger.MASTER_CHECK).isEmpty()
                        || !owner.steps().of(Trigger.DEVICE_CHECK).isEmpty())) {
            call.send(new Note("Checking that it can be installed."));
            List<String> objections = preflight.objections(world, install.owners());
            if (!objections.isEmpty()) {
                throw Refusal.badInput("Nothing was changed.\n" + String.join("\n", objections));
            }
        }
        synchronized (installs) {
            // Worked out again, as another install may have ended during the checks.
            List<Install> changes =
                    changes(new InstallRequest(world.catalog(), installs.all(), request.plugins()), request, overview);
            List<Install> fresh = changes.stream()
                    .filter(change -> installs.find(change.name())
                            .filter(Install::isWanted)
                            .isEmpty())
                    .toList();
            installs.save(changes);
            fresh.forEach(change ->
                    events.add(EventLog.Kind.INSTALLED, null, "The plugin " + change.name() + " is being installed."));
        }
        retryFailures(install.owners());
    }

    private static List<Install> changes(InstallRequest install, Actions.Install request, Overview overview) {
        return install.installs(request.settings(), placement(request.on(), overview));
    }

    private static InstallRequest.Placement placement(@Nullable String on, Overview overview) {
        if (on == null || on.equals("@all")) {
            return on == null ? new InstallRequest.Placement.Unchanged() : new InstallRequest.Placement.Everywhere();
        }
        Settings settings = overview.world().settings();
        Selection selection = Selection.parse(on, overview);
        if (selection.master() && !settings.masterComputes()) {
            throw Refusal.badInput(
                    "The master takes a node's work only with master.compute set to true in /etc/scmt/scmt.yaml.");
        }
        Set<Integer> ids = new TreeSet<>(selection.master() ? Set.of(0) : Set.of());
        for (Device device : selection.devices()) {
            if (device.enrolment() == null) {
                throw Refusal.badInput(device.mac() + " is not a node yet. See: scmt nodes");
            }
            ids.add(device.enrolment().id());
        }
        return new InstallRequest.Placement.On(ids);
    }

    private Actions.Losses lossesOf(List<String> plugins) {
        World world = freshOverview().world();
        return losses.of(
                world, plugins.stream().map(world.catalog()::plugin).distinct().toList());
    }

    private void uninstall(Actions.Uninstall request, Call<Note> call) {
        List<String> jobs =
                request.endJobs() ? List.of() : lossesOf(request.plugins()).jobs();
        if (!jobs.isEmpty()) {
            throw Refusal.badInput("Nothing was changed, as that would end " + String.join(", ", jobs)
                    + ". To do it anyway, add --yes, or endJobs in the API.");
        }
        Catalog catalog = shelf.rescan();
        List<Owner> leaving =
                request.plugins().stream().map(catalog::plugin).distinct().toList();
        synchronized (installs) {
            List<Install> changes = leaving.stream()
                    .map(plugin -> withdrawn(plugin, leaving, catalog, request.purge()))
                    .toList();
            installs.save(changes);
        }
        leaving.forEach(plugin ->
                events.add(EventLog.Kind.UNINSTALLED, null, "The plugin " + plugin.name() + " is being uninstalled."));
        retryFailures(leaving);
    }

    private Install withdrawn(Owner plugin, List<Owner> leaving, Catalog catalog, boolean purge) {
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
        boolean hasTraces = ledger.pages().values().stream().anyMatch(page -> page.hasBegun(plugin.name()));
        return installs.find(plugin.name())
                .filter(install -> install.isWanted()
                        || hasTraces
                        || (purge && !install.settings().isEmpty()))
                .orElseThrow(() -> Refusal.badInput(plugin.name() + " is not installed. See: scmt plugins"))
                .with(purge ? Install.Wish.PURGED : Install.Wish.UNINSTALLED);
    }

    /** Asking again means trying again. */
    private void retryFailures(List<Owner> owners) {
        Set<String> names = owners.stream().map(Owner::name).collect(Collectors.toSet());
        ledger.change(
                ledger.pages().keySet(),
                page -> page.voiding((id, outcome) -> outcome.exit() != 0 && names.contains(id.owner())));
        reconciler.wake();
    }

    private Overview freshOverview() {
        shelf.rescan();
        return reconciler.overview();
    }
}
