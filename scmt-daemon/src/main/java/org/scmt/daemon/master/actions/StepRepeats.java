package org.scmt.daemon.master.actions;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import org.scmt.daemon.master.ledger.Ledger;
import org.scmt.daemon.master.ledger.Outcome;
import org.scmt.daemon.master.ledger.StepId;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.reconciler.Reconciler;

/** Makes steps run again, although their inputs have not changed. */
public record StepRepeats(Ledger ledger, Reconciler reconciler) {
    /** Repeating a request retries the failed steps of its plugins at once. */
    public void retryFailuresOf(List<StepOwner> owners) {
        Set<String> names = owners.stream().map(StepOwner::name).collect(Collectors.toSet());
        repeat(ledger.hostLedgers().keySet(), (id, outcome) -> outcome.exit() != 0 && names.contains(id.owner()));
    }

    public void repeat(Collection<String> targets, BiPredicate<StepId, Outcome> which) {
        ledger.change(targets, hostLedger -> hostLedger.voiding(which));
        reconciler.wake();
    }
}
