package org.scmt.daemon.batch.usage;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.batch.jobs.BatchStores;
import org.scmt.daemon.batch.jobs.JobQueue;
import org.scmt.daemon.batch.jobs.SlurmName;
import org.scmt.daemon.batch.slurm.Allocation;
import org.scmt.daemon.batch.slurm.EndedJobs;
import org.scmt.daemon.batch.slurm.Slurm;
import org.scmt.daemon.master.users.Account;
import org.scmt.daemon.master.users.User;
import org.scmt.daemon.master.users.Users;

/** Stores the usage records. They are copied from Slurm's log, which is short and exists on one master only. */
public final class Usage {
    private final RunTable table;
    private final EndedJobs log;
    private final BatchStores batch;
    private final Users users;
    private final Map<Integer, String> otherAccounts = new HashMap<>();
    private EndedJobs.Position position = EndedJobs.Position.START;
    private volatile List<SlurmRun> running = List.of();

    public Usage(Database database, EndedJobs log, BatchStores batch, Users users) {
        this.table = new RunTable(database);
        this.log = log;
        this.batch = batch;
        this.users = users;
    }

    /** Stores the runs that have ended, and returns the ones still running. */
    public synchronized List<SlurmRun> follow(List<Allocation> all) throws IOException {
        Instant now = Instant.now();
        running = all.stream()
                .filter(one -> one.stage() == Allocation.Stage.RUNNING)
                .map(one -> runUntil(now, one))
                .toList();
        catchUp();
        return running;
    }

    private SlurmRun runUntil(Instant now, Allocation job) {
        Instant started = now.minus(job.times().used());
        return run(job.id(), job.name(), job.user(), job.cores(), job.times().submitted(), started, now);
    }

    public synchronized void catchUp() throws IOException {
        Instant stored = position.equals(EndedJobs.Position.START) ? table.latestEnd() : Instant.EPOCH;
        for (EndedJobs.Page page = log.after(position); !page.next().equals(position); page = log.after(position)) {
            List<SlurmRun> runs = new ArrayList<>();
            for (Slurm.Ending end : page.endings()) {
                if (!end.nodes().isEmpty()
                        && end.submitted() != null
                        && end.started() != null
                        && end.ended() != null
                        && !end.ended().isBefore(stored)) {
                    String user = nameOf(end.uid());
                    runs.add(run(end.id(), end.name(), user, end.cores(), end.submitted(), end.started(), end.ended()));
                }
            }
            if (!runs.isEmpty()) {
                table.add(runs);
                Set<Long> ended = runs.stream().map(SlurmRun::slurmId).collect(Collectors.toSet());
                running = running.stream()
                        .filter(run -> !ended.contains(run.slurmId()))
                        .toList();
            }
            position = page.next();
        }
    }

    /** Visits each run that was running at any time since then, including now. */
    public void forEachRun(Instant since, Consumer<SlurmRun> consumer) {
        Map<Long, SlurmRun> unended = new HashMap<>();
        running.forEach(run -> unended.put(run.slurmId(), run));
        table.forEach(since, run -> {
            // The run may have ended while the rows were being read.
            unended.computeIfPresent(run.slurmId(), (id, same) -> run.ended().isAfter(same.started()) ? null : same);
            consumer.accept(run);
        });
        unended.values().forEach(consumer);
    }

    private SlurmRun run(
            long id, String name, String user, int cores, Instant submitted, Instant started, Instant ended) {
        SlurmName ours = SlurmName.parse(name);
        return batch.submissionInfoOf(ours)
                .filter(info -> info.user().equals(user))
                .map(info -> new SlurmRun(
                        id, user, info.queue(), ours.kind(), ours.number(), cores, info.submitted(), started, ended))
                .orElseGet(() -> new SlurmRun(
                        id, user, JobQueue.DEFAULT, SlurmName.Kind.PLAIN, id, cores, submitted, started, ended));
    }

    private String nameOf(int uid) throws IOException {
        for (User user : users.all()) {
            if (user.uid() == uid) {
                return user.name();
            }
        }
        if (!otherAccounts.containsKey(uid)) {
            otherAccounts.put(uid, Account.withUid(uid).map(Account::name).orElse("UID " + uid));
        }
        return requireNonNull(otherAccounts.get(uid));
    }
}
