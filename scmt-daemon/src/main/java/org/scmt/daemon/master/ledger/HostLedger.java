package org.scmt.daemon.master.ledger;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * One host's part of the ledger.
 *
 * @param setups the owners whose set-up has begun on this host, and whether it has passed
 */
public record HostLedger(
        Map<StepId, Outcome> outcomes,
        Map<String, Boolean> setups,
        Set<Announcement> announcements,
        Map<StepId, Trial> trials) {
    public static final HostLedger BLANK = new HostLedger(Map.of(), Map.of(), Set.of(), Map.of());

    public boolean hasBegun(String owner) {
        return setups.containsKey(owner);
    }

    public boolean hasPassed(String owner) {
        return setups.getOrDefault(owner, false);
    }

    public HostLedger with(StepRun run) {
        Map<StepId, Outcome> changed = new HashMap<>(outcomes);
        changed.put(run.id(), run.outcome());
        return new HostLedger(changed, setups, announcements, trials);
    }

    /** Makes the matching steps pending again. Their output stays in the log. */
    public HostLedger voiding(BiPredicate<StepId, Outcome> which) {
        Map<StepId, Outcome> changed = new HashMap<>(outcomes);
        changed.replaceAll((id, outcome) -> which.test(id, outcome) ? outcome.voided() : outcome);
        return new HostLedger(changed, setups, announcements, trials);
    }

    public HostLedger withSetup(String owner, boolean passed) {
        Map<String, Boolean> changed = new HashMap<>(setups);
        changed.put(owner, passed);
        return new HostLedger(outcomes, changed, announcements, trials);
    }

    public HostLedger withTrial(StepId id, Trial trial) {
        Map<StepId, Trial> changed = new HashMap<>(trials);
        changed.put(id, trial);
        return new HostLedger(outcomes, setups, announcements, changed);
    }

    /** Removes all of the owner's entries. */
    public HostLedger without(String owner) {
        Map<String, Boolean> others = new HashMap<>(setups);
        others.remove(owner);
        return new HostLedger(outcomes, others, announcements, trials)
                .voiding((id, outcome) -> id.owner().equals(owner))
                .withdrawing(announcement -> announcement.owner().equals(owner));
    }

    public HostLedger announcing(Announcement announcement) {
        Set<Announcement> changed = new HashSet<>(announcements);
        changed.add(announcement);
        return new HostLedger(outcomes, setups, changed, trials);
    }

    public HostLedger withdrawing(Predicate<Announcement> which) {
        return new HostLedger(
                outcomes, setups, announcements.stream().filter(which.negate()).collect(Collectors.toSet()), trials);
    }
}
