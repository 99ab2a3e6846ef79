package org.scmt.daemon.master.ledger;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.scmt.api.base.Mac;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.database.TransactionPart;

/** The store of all host ledgers. A change is stored before it becomes visible, and reads never block. */
public final class Ledger {
    private final Database database;
    private final Map<String, HostLedger> hostLedgers;

    public Ledger(Database database) {
        this.database = database;
        hostLedgers = new ConcurrentHashMap<>(database.read(LedgerTables::load));
    }

    /** Returns every host ledger, by target. */
    public Map<String, HostLedger> hostLedgers() {
        return Map.copyOf(hostLedgers);
    }

    public HostLedger page(String target) {
        return hostLedgers.getOrDefault(target, HostLedger.BLANK);
    }

    /** Stores a step run and the resulting ledger change in one transaction. */
    public synchronized void record(String target, StepRun run, UnaryOperator<HostLedger> consequence) {
        HostLedger recorded = page(target).with(run);
        HostLedger after = consequence.apply(recorded);
        database.write(sql -> {
            LedgerTables.save(sql, target, run);
            LedgerTables.saveChanges(sql, target, recorded, after);
        });
        hostLedgers.put(target, after);
    }

    /** Changes several host ledgers in one transaction. */
    public synchronized void change(Collection<String> targets, UnaryOperator<HostLedger> change) {
        Map<String, HostLedger> changed = changed(targets, change);
        if (!changed.isEmpty()) {
            database.write(saving(changed).write());
            hostLedgers.putAll(changed);
        }
    }

    /** Like change, but synced to disk. Use it for a change that an admin asked for. */
    public synchronized void changeDurably(Collection<String> targets, UnaryOperator<HostLedger> change) {
        TransactionPart.commit(database, changing(targets, change));
    }

    public TransactionPart changing(Collection<String> targets, UnaryOperator<HostLedger> change) {
        return saving(changed(targets, change));
    }

    private Map<String, HostLedger> changed(Collection<String> targets, UnaryOperator<HostLedger> change) {
        Map<String, HostLedger> changed = new HashMap<>();
        targets.forEach(target -> changed.put(target, change.apply(page(target))));
        changed.entrySet().removeIf(after -> after.getValue().equals(page(after.getKey())));
        return changed;
    }

    private TransactionPart saving(Map<String, HostLedger> changed) {
        return new TransactionPart(
                sql -> changed.forEach((target, after) -> LedgerTables.saveChanges(sql, target, page(target), after)),
                () -> hostLedgers.putAll(changed));
    }

    /** Deletes the ledger of a node that was re-flashed. */
    public synchronized void discard(String target) {
        TransactionPart.commit(database, discarding(List.of(target)));
    }

    public TransactionPart discarding(List<String> targets) {
        return new TransactionPart(
                sql -> targets.forEach(target -> LedgerTables.delete(sql, target)),
                () -> targets.forEach(hostLedgers::remove));
    }

    /** Rewrites the stored output of steps. */
    public void editOutputs(UnaryOperator<String> edit) {
        hostLedgers.keySet().forEach(target -> editOutputs(target, edit));
    }

    private synchronized void editOutputs(String target, UnaryOperator<String> edit) {
        for (StepRun run : runs(target)) {
            String output = edit.apply(run.output());
            if (!output.equals(run.output())) {
                StepRun edited = new StepRun(run.id(), run.digest(), run.exit(), run.started(), run.duration(), output);
                record(target, edited, ledger -> ledger);
            }
        }
    }

    /** The latest run of each step on a target, oldest first. */
    public List<StepRun> runs(String target) {
        return LedgerTables.runs(database, target, "%");
    }

    /** Returns only the runs that were for the given node. */
    public List<StepRun> runsFor(String target, Mac subject) {
        return LedgerTables.runs(database, target, subject.toString());
    }
}
