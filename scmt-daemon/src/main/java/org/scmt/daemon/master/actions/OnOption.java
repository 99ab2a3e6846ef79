package org.scmt.daemon.master.actions;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Note;
import org.scmt.api.base.Text;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.reports.Scopes;
import org.scmt.daemon.master.scopes.NodeScope;
import org.scmt.invoked.Refusal;

/** Reads the --on option of a command that installs something. */
final class OnOption {
    private OnOption() {}

    static Optional<NodeScope> parse(
            @Nullable String on, List<String> owners, ClusterState state, Consumer<Note> notes) {
        if (on == null) {
            return Optional.empty();
        }
        NodeScope scope = new Scopes(state, Set.of())
                .parse(
                        on,
                        owners,
                        (group, reason) -> notes.accept(new Note("This takes the nodes that @" + group
                                + " has now. It does not follow that group, because " + reason + ".")));
        boolean mayGrow = scope.terms().stream()
                .anyMatch(term -> term.kind() != NodeScope.Kind.NODES && term.kind() != NodeScope.Kind.PATTERN);
        if (!mayGrow && state.nodes().stream().noneMatch(node -> state.covers(scope, node.host()))) {
            throw Refusal.badInput(Text.quote(on) + " selects no node. See: scmt nodes");
        }
        return Optional.of(scope);
    }
}
