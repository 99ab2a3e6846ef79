package org.scmt.daemon.master.planner;

import java.util.Optional;
import java.util.function.Predicate;
import org.scmt.daemon.master.ledger.HostLedger;
import org.scmt.daemon.master.plugins.StepOwner;

/** Chooses the board that has the third vote on a replicated database. The board keeps it for as long as it can. */
final class TieBreakerChoice {
    private TieBreakerChoice() {}

    static Optional<Host> in(ClusterState state) {
        if (!state.settings().replicatesDatabase()) {
            return Optional.empty();
        }
        return first(state, ledger -> ledger.hasPassed(StepOwner.TIE_BREAKER))
                .or(() -> first(state, ledger -> ledger.hasBegun(StepOwner.TIE_BREAKER)))
                .or(() -> first(state, ledger -> true));
    }

    private static Optional<Host> first(ClusterState state, Predicate<HostLedger> preferred) {
        return state.nodes().stream()
                .filter(node -> preferred.test(state.ledgerOf(node.host())) && isFit(state, node))
                .map(Node::host)
                .findFirst();
    }

    /** A board with no card would stop together with the master that serves its root. */
    private static boolean isFit(ClusterState state, Node node) {
        Host host = node.host();
        return node.up()
                && !host.isMaster()
                && (node.drain() == Node.Drain.NONE || node.drain() == Node.Drain.FOR_A_WHILE)
                && state.ledgerOf(host).hasPassed(StepOwner.CORE)
                && !state.netboot().roots().containsKey(host.key())
                && state.catalog()
                        .get(StepOwner.TIE_BREAKER)
                        .manifest()
                        .supports(host.facts().packageManager());
    }
}
