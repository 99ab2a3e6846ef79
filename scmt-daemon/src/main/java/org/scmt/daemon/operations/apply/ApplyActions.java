package org.scmt.daemon.operations.apply;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.scmt.api.base.Mac;
import org.scmt.api.base.Piece;
import org.scmt.api.base.Text;
import org.scmt.api.master.PluginCalls;
import org.scmt.api.operations.ApplyCalls;
import org.scmt.api.operations.ApplyCalls.Kind;
import org.scmt.api.operations.ApplyCalls.Line;
import org.scmt.daemon.master.actions.UninstallLosses;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.reconciler.DriftCheck;
import org.scmt.daemon.master.reconciler.Preflight;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.master.reports.ScopeEffects;
import org.scmt.daemon.operations.users.UserSetup;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Refusal;

/** The handlers of export and apply. Like the other handlers, they store the desired state for the reconciler. */
public record ApplyActions(
        Sections sections,
        Reconciler reconciler,
        Preflight preflight,
        UninstallLosses losses,
        UserSetup userSetup,
        NodeFindings findings,
        Consumer<Mac> logIn,
        Runnable policiesChanged) {
    private static final int PIECE_BYTES = 48 * 1024;

    public void addTo(Router router) {
        router.add(ApplyCalls.EXPORT, Role.ADMIN, (request, call) -> export(call));
        router.add(ApplyCalls.APPLY, Role.ADMIN, this::apply);
    }

    private void export(Call<Piece> call) {
        sections.stores().scanner().rescan();
        byte[] bytes = sections.export().getBytes(UTF_8);
        for (int at = 0; at < bytes.length; at += PIECE_BYTES) {
            call.send(new Piece(Base64.getEncoder()
                    .encodeToString(Arrays.copyOfRange(bytes, at, Math.min(bytes.length, at + PIECE_BYTES)))));
        }
    }

    private void apply(ApplyCalls.Apply arguments, Call<Line> call) {
        ApplyRequest request = new ApplyRequest(arguments, sections, userSetup);
        List<ApplyCalls.Reference> open = request.openReferences();
        if (!open.isEmpty()) {
            open.forEach(reference -> call.send(
                    new Line(reference.variable() ? Kind.NEEDS_VARIABLE : Kind.NEEDS_FILE, reference.name())));
            return;
        }
        sections.stores().scanner().rescan();
        Sections.Comparison shown = request.compare();
        shown.difference().lines().forEach(call::send);
        PluginCalls.Losses lost = shown.difference().isEmpty()
                ? new PluginCalls.Losses(List.of(), List.of())
                : losses.between(shown.before(), shown.after());
        lost.data().forEach(data -> call.send(new Line(Kind.EFFECT, data)));
        if (!lost.jobs().isEmpty()) {
            call.send(new Line(Kind.ENDS_JOBS, lost.endsJobs()));
        }
        boolean confirmed = arguments.yes()
                || ((lost.jobs().isEmpty() || arguments.endJobs())
                        && Set.copyOf(arguments.confirmed())
                                .containsAll(shown.difference().textsOf(Kind.REMOVE)));
        if (arguments.check()) {
            findings.tell(call::send);
        } else if (!arguments.dryRun() && confirmed) {
            change(arguments, request, shown, call);
        } else if (!arguments.dryRun()) {
            call.send(new Line(Kind.UNCONFIRMED, ""));
        }
    }

    private void change(ApplyCalls.Apply arguments, ApplyRequest request, Sections.Comparison shown, Call<Line> call) {
        List<DriftCheck.Report> drift = findings.tell(call::send);
        if (!shown.difference().isEmpty()) {
            requireChecksPass(shown);
            commit(request, shown).forEach(call::send);
            sections.stores()
                    .events()
                    .addCommand(
                            call.caller().name(),
                            "apply " + Text.line(arguments.name(), 200) + (arguments.prune() ? " --prune" : ""));
        }
        findings.mend(drift);
        for (Mac mac : sections.stores().devices().presets().expected().keySet()) {
            sections.stores().devices().find(mac).ifPresent(seen -> {
                logIn.accept(mac);
                call.send(new Line(Kind.JOINING, mac.toString()));
            });
        }
    }

    private void requireChecksPass(Sections.Comparison comparison) {
        List<StepOwner> grown = ScopeEffects.grown(comparison.before(), comparison.after());
        if (!grown.isEmpty()) {
            preflight.requirePass(
                    comparison.after(), comparison.after().catalog().withRequirements(grown));
        }
    }

    /** Returns notes, and the moves that are left to the client. Boards may have joined since the difference was shown. */
    private List<Line> commit(ApplyRequest request, Sections.Comparison shown) {
        List<Line> lines = new ArrayList<>();
        Runnable store = () -> reconciler.atOnce(() -> sections.commit(() -> {
            Sections.Comparison now = request.compare();
            if (!now.changedUsers().equals(shown.changedUsers())
                    || !Set.copyOf(shown.difference().textsOf(Kind.REMOVE))
                            .containsAll(now.difference().textsOf(Kind.REMOVE))) {
                throw new Refusal(
                        Refusal.Code.BUSY,
                        "Nothing was changed, because the cluster has changed meanwhile. Run the command again.");
            }
            now.removedUsers().forEach(user -> userSetup.tokens().revokeFor(user.name()));
            lines.addAll(now.difference().moves());
            return now.difference();
        }));
        // This lock comes first, because its other holders wait for the reconciler.
        synchronized (userSetup.users()) {
            if (shown.changedUsers().isEmpty()) {
                store.run();
            } else {
                userSetup.admit(shown.changedUsers(), store).forEach(note -> lines.add(new Line(Kind.NOTE, note)));
            }
        }
        policiesChanged.run();
        return lines;
    }
}
