package org.scmt.daemon.master.actions;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.scmt.api.base.Note;
import org.scmt.api.master.PluginCalls;
import org.scmt.daemon.master.declarations.Declaration;
import org.scmt.daemon.master.declarations.DeclarationStore;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.reconciler.DriftCheck;
import org.scmt.daemon.master.reconciler.Preflight;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.master.reports.ScopeEffects;
import org.scmt.daemon.master.scopes.NodeScope;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Refusal;

/** Declares packages, and withdraws them, without a cluster file. */
public record PackageActions(DeclarationStore store, Reconciler reconciler, Preflight preflight, StepRepeats repeats) {
    public void addTo(Router router) {
        router.addChange(PluginCalls.INSTALL_PACKAGE, this::install, PackageActions::summary);
        router.addChange(PluginCalls.UNINSTALL_PACKAGE, this::uninstall, PackageActions::summary);
    }

    private static String summary(PluginCalls.Packages request) {
        return String.join(" ", request.packages()) + (request.on() == null ? "" : " --on " + request.on());
    }

    private void install(PluginCalls.Packages request, Call<Note> call) {
        ClusterState state = reconciler.state();
        Optional<NodeScope> scope = OnOption.parse(request.on(), List.of(), state, call::send);
        Map<String, List<Declaration>> known = state.declarations().byLabel();
        Map<String, List<Declaration>> changes = new HashMap<>();
        named(request, scope.orElse(NodeScope.EVERYWHERE))
                .filter(one -> scope.isPresent() || !known.containsKey(one.label()))
                .forEach(one -> changes.put(one.label(), List.of(one)));
        List<StepOwner> owner = List.of(state.catalog().plugin(StepOwner.DECLARED));
        ClusterState after = state.withDeclarations(state.declarations().with(changes));
        preflight.requirePass(after, owner);
        store.save(changes);
        ScopeEffects.between(state, after).forEach(effect -> call.send(new Note(effect)));
        repeats.retryFailuresOf(owner);
        // It may have been removed by hand since it was declared.
        repeats.repeat(
                state.ledger().keySet(),
                (id, outcome) ->
                        id.owner().equals(StepOwner.DECLARED) && id.step().equals(DriftCheck.PACKAGES_STEP));
    }

    private void uninstall(PluginCalls.Packages request, Call<Note> call) {
        Set<String> known = store.current().byLabel().keySet();
        Map<String, List<Declaration>> changes = new HashMap<>();
        named(request, NodeScope.EVERYWHERE).forEach(one -> {
            if (!known.contains(one.label())) {
                throw Refusal.badInput(
                        one.name() + " is not a package that SCMT was asked to install. See: scmt export");
            }
            changes.put(one.label(), List.of());
        });
        store.save(changes);
    }

    private static Stream<Declaration> named(PluginCalls.Packages request, NodeScope scope) {
        if (request.packages().isEmpty()) {
            throw Refusal.badInput("Name a package.");
        }
        return request.packages().stream()
                .map(name -> new Declaration.OfPackage(Declaration.OfPackage.parseName(name), scope));
    }
}
