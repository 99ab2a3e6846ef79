package org.scmt.daemon.ledger;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.scmt.api.Mac;
import org.scmt.daemon.database.Change;
import org.scmt.daemon.database.Database;

/** The one owner of the pages. A change is stored before anyone sees it, and reading never waits. */
public final class Ledger {
    private final Database database;
    private final Map<String, Page> pages;

    public Ledger(Database database) {
        this.database = database;
        pages = new ConcurrentHashMap<>(database.read(LedgerTables::load));
    }

    /** Every page, by its target. */
    public Map<String, Page> pages() {
        return Map.copyOf(pages);
    }

    public Page page(String target) {
        return pages.getOrDefault(target, Page.BLANK);
    }

    /** Stores a run and what follows from it, as one. */
    public synchronized void record(String target, StepRun run, UnaryOperator<Page> consequence) {
        Page recorded = page(target).with(run);
        Page after = consequence.apply(recorded);
        database.write(sql -> {
            LedgerTables.save(sql, target, run);
            LedgerTables.saveChanges(sql, target, recorded, after);
        });
        pages.put(target, after);
    }

    /** Changes some pages, as one. */
    public synchronized void change(Collection<String> targets, UnaryOperator<Page> change) {
        Map<String, Page> changed = changed(targets, change);
        if (!changed.isEmpty()) {
            database.write(saving(changed).write());
            pages.putAll(changed);
        }
    }

    /** The same, for a change that an admin asked for. */
    public synchronized void changeDurably(Collection<String> targets, UnaryOperator<Page> change) {
        Change.commit(database, changing(targets, change));
    }

    public Change changing(Collection<String> targets, UnaryOperator<Page> change) {
        return saving(changed(targets, change));
    }

    private Map<String, Page> changed(Collection<String> targets, UnaryOperator<Page> change) {
        Map<String, Page> changed = new HashMap<>();
        targets.forEach(target -> changed.put(target, change.apply(page(target))));
        changed.entrySet().removeIf(after -> after.getValue().equals(page(after.getKey())));
        return changed;
    }

    private Change saving(Map<String, Page> changed) {
        return new Change(
                sql -> changed.forEach((target, after) -> LedgerTables.saveChanges(sql, target, page(target), after)),
                () -> pages.putAll(changed));
    }

    /** For a node that was re-flashed. */
    public synchronized void discard(String target) {
        Change.commit(database, discarding(List.of(target)));
    }

    public Change discarding(List<String> targets) {
        return new Change(
                sql -> targets.forEach(target -> LedgerTables.delete(sql, target)),
                () -> targets.forEach(pages::remove));
    }

    /** Rewrites what steps have printed. */
    public void editOutputs(UnaryOperator<String> edit) {
        pages.keySet().forEach(target -> editOutputs(target, edit));
    }

    private synchronized void editOutputs(String target, UnaryOperator<String> edit) {
        for (StepRun run : runs(target)) {
            String output = edit.apply(run.output());
            if (!output.equals(run.output())) {
                record(
                        target,
                        new StepRun(run.id(), run.digest(), run.exit(), run.started(), run.duration(), output),
                        page -> page);
            }
        }
    }

    /** The latest run of each step on a target, oldest first. */
    public List<StepRun> runs(String target) {
        return database.read(sql -> LedgerTables.runs(sql, target, "%"));
    }

    /** Those of them that ran for one node. */
    public List<StepRun> runsFor(String target, Mac subject) {
        return database.read(sql -> LedgerTables.runs(sql, target, subject.toString()));
    }
}
