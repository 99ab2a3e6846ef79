package org.scmt.daemon.operations.apply;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.scmt.daemon.master.reports.Scopes;
import org.scmt.daemon.master.scopes.NodeScope;
import org.scmt.daemon.operations.clusterfile.NodeSetText;
import org.scmt.invoked.Refusal;

/** Reads and writes the key "on", for one state of the cluster. */
record OnKey(Scopes scopes, Difference difference) {
    /** Empty after a fault. */
    Optional<NodeScope> read(@Nullable NodeSetText on, List<String> owners) {
        return on == null
                ? Optional.of(NodeScope.EVERYWHERE)
                : difference.read(
                        on.place(),
                        () -> scopes.parse(on.text(), owners, (group, reason) -> {
                            throw Refusal.badInput("A scope cannot follow @" + group + ", because " + reason
                                    + ". Use a group of your own.");
                        }));
    }

    /** Two scopes that differ only in nodes that are gone have the same detail. */
    Detail detail(NodeScope scope) {
        return Detail.of(scopes.textOf(scope));
    }

    static @Nullable NodeSetText export(NodeScope scope, Scopes scopes) {
        return scope.equals(NodeScope.EVERYWHERE) ? null : NodeSetText.of(scopes.textOf(scope));
    }
}
