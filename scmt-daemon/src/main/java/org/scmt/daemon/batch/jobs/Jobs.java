package org.scmt.daemon.batch.jobs;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.daemon.base.database.BatchedQuery;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.database.Utf8;
import org.scmt.daemon.monitoring.delivery.Outbox;
import org.scmt.invoked.Json;
import org.scmt.invoked.Refusal;

/** Stores the jobs. Unfinished jobs are also cached in memory. */
public final class Jobs {
    /** A job that has ended is kept, with its output, until this many more have been submitted. */
    static final int KEPT = 20_000;

    static final int MAX_OPEN_OF_USER = 5_000;
    private static final int MAX_OPEN = 20_000;
    private static final int MAX_CHARACTERS_OF_USER = 2_000_000;
    private static final int MAX_CHARACTERS = 16_000_000;
    private static final long MAX_ENVIRONMENTS_OF_USER = 64_000_000;
    private static final long MAX_ENVIRONMENTS = 256_000_000;
    private static final int PLAIN_OPTIONS = Json.write(JobOptions.ofTasks(1)).length();

    private final Database database;
    private final Outputs outputs;
    private final Outbox outbox;
    private final TaskUpdates updates;
    private final Runnable changed;
    private final NavigableMap<Integer, BatchJob> open = new ConcurrentSkipListMap<>();
    private final Map<String, Load> loads = new HashMap<>();
    private int latest;

    public record NewJob(SubmissionInfo info, BatchJob.Work work, String environment) {
        @Override
        public String toString() {
            return "a job";
        }
    }

    /** The daemon memory that a user's unfinished jobs take, and the disk space of their environments. */
    private record Load(int jobs, int characters, long environments) {
        static final Load NONE = new Load(0, 0, 0);

        static Load of(BatchJob job, int sign) {
            BatchJob.Work work = job.work();
            int words =
                    work.words().stream().mapToInt(word -> word.length() + 40).sum();
            int options = Json.write(work.options()).length() - PLAIN_OPTIONS;
            return new Load(
                    sign,
                    sign * (words + options + work.directory().length()),
                    (long) sign * work.options().environmentSize());
        }

        Load plus(Load other) {
            return new Load(jobs + other.jobs, characters + other.characters, environments + other.environments);
        }
    }

    public Jobs(Database database, Outputs outputs, Outbox outbox, TaskUpdates updates, Runnable changed) {
        this.database = database;
        this.outputs = outputs;
        this.outbox = outbox;
        this.updates = updates;
        this.changed = changed;
        select("WHERE ended IS NULL").forEach(this::remember);
        latest = database.list(row -> row.getInt(1), "SELECT COALESCE(MAX(id), 0) FROM jobs")
                .get(0);
    }

    /** The environment is secret, so it is stored apart from the job, and only until the job ends. */
    public BatchJob add(SubmissionInfo info, BatchJob.Work work, String environment) {
        return addAll(List.of(new NewJob(info, work, environment))).get(0);
    }

    /** Adds all the jobs, or none. There is at least one, and all are one user's. */
    public synchronized List<BatchJob> addAll(List<NewJob> newJobs) {
        Map<BatchJob, String> environments = new LinkedHashMap<>();
        for (NewJob one : newJobs) {
            int id = latest + environments.size() + 1;
            environments.put(new BatchJob(id, one.info(), one.work(), BatchJob.Run.waiting(0, "")), one.environment());
        }
        List<BatchJob> added = List.copyOf(environments.keySet());
        requireRoom(added);
        added.forEach(outputs::create);
        int last = latest + added.size();
        List<Integer> stale = database.list(
                row -> row.getInt("id"), "SELECT id FROM jobs WHERE id <= ? AND ended IS NOT NULL", last - KEPT);
        database.writeDurably(sql -> {
            environments.forEach((job, environment) -> {
                JobTable.write(sql, job);
                sql.execute(
                        "REPLACE INTO job_environments (id, environment) VALUES (?, ?)",
                        job.id(),
                        Utf8.bytes(environment));
                updates.add(sql, null, job);
            });
            stale.forEach(id -> sql.execute("DELETE FROM jobs WHERE id = ?", id));
        });
        latest = last;
        added.forEach(this::remember);
        updates.announce();
        changed.run();
        outputs.delete(stale);
        return added;
    }

    private void requireRoom(List<BatchJob> added) {
        String user = added.get(0).info().user();
        Load more = added.stream().map(job -> Load.of(job, 1)).reduce(Load.NONE, Load::plus);
        Load own = more.plus(loads.getOrDefault(user, Load.NONE));
        Load all = loads.values().stream().reduce(more, Load::plus);
        if (own.jobs() > MAX_OPEN_OF_USER
                || own.characters() > MAX_CHARACTERS_OF_USER
                || own.environments() > MAX_ENVIRONMENTS_OF_USER) {
            throw new Refusal(
                    Refusal.Code.BUSY,
                    user + " has " + (own.jobs() - more.jobs())
                            + " unfinished jobs, and no room for more. Wait for some, or use: scmt sweep run");
        }
        if (all.jobs() > MAX_OPEN || all.characters() > MAX_CHARACTERS || all.environments() > MAX_ENVIRONMENTS) {
            throw new Refusal(
                    Refusal.Code.BUSY,
                    "The queues hold " + (all.jobs() - more.jobs())
                            + " jobs, and have no room for more. Try again later.");
        }
    }

    /**
     * Stores the changes in one transaction, and returns the changed jobs. A change is dropped if its job has changed
     * since the caller read it, for example by a cancellation.
     */
    public synchronized List<BatchJob> change(Map<BatchJob, BatchJob> changes) {
        List<BatchJob> valid = changes.keySet().stream()
                .filter(before -> before.equals(open.get(before.id())))
                .map(changes::get)
                .toList();
        if (valid.isEmpty()) {
            return valid;
        }
        database.writeDurably(sql -> valid.forEach(job -> {
            JobTable.write(sql, job);
            updates.add(sql, open.get(job.id()), job);
            if (job.run().state().isOver()) {
                JobMail.about(job, outputs.of(job.id())).addTo(outbox, sql);
            }
        }));
        valid.forEach(this::remember);
        updates.announce();
        outbox.wake();
        changed.run();
        return valid;
    }

    /** Changes each unfinished job that is chosen. */
    public List<BatchJob> change(Predicate<BatchJob> chosen, UnaryOperator<BatchJob> change) {
        return change(open.values().stream().filter(chosen).collect(Collectors.toMap(job -> job, change)));
    }

    /** Returns the jobs that had not ended yet. */
    public synchronized List<BatchJob> cancel(Collection<Integer> ids, String reason) {
        Set<Integer> chosen = Set.copyOf(ids);
        return change(job -> chosen.contains(job.id()), job -> job.cancelled(reason));
    }

    private void remember(BatchJob job) {
        boolean over = job.run().state().isOver();
        BatchJob before = over ? open.remove(job.id()) : open.put(job.id(), job);
        if (over || before == null) {
            loads.merge(job.info().user(), Load.of(job, over ? -1 : 1), Load::plus);
        }
    }

    public String environmentOf(BatchJob job) {
        String query = "SELECT environment FROM job_environments WHERE id = ?";
        return String.join("", database.list(row -> Utf8.text(row, "environment"), query, job.id()));
    }

    /** Oldest first. */
    public Collection<BatchJob> open() {
        return Collections.unmodifiableCollection(open.values());
    }

    public BatchJob get(int id) {
        return find(id).orElseThrow(() -> Refusal.badInput("There is no job " + id + ". See: scmt jobs"));
    }

    public Optional<BatchJob> find(int id) {
        BatchJob job = open.get(id);
        return job != null
                ? Optional.of(job)
                : select("WHERE id = ?", id).stream().findAny();
    }

    /** Oldest first. */
    public Stream<BatchJob> all() {
        return BatchedQuery.of(after(0), job -> after(job.id()));
    }

    private List<BatchJob> after(int id) {
        return select("WHERE id > ? ORDER BY id LIMIT ?", id, BatchedQuery.SIZE);
    }

    /** Oldest first. */
    public Stream<BatchJob> tasksOf(Framework framework) {
        return BatchedQuery.of(tasksAfter(0, framework), job -> tasksAfter(job.id(), framework));
    }

    private List<BatchJob> tasksAfter(int id, Framework framework) {
        return select("WHERE framework = ? AND id > ? ORDER BY id LIMIT ?", framework.id(), id, BatchedQuery.SIZE);
    }

    /** The most recently ended job comes first. An empty user or queue matches all. */
    public Stream<BatchJob> ended(String user, String queue) {
        return BatchedQuery.of(
                endedBefore(Long.MAX_VALUE, 0, user, queue),
                job -> endedBefore(requireNonNull(job.run().ended()).toEpochMilli(), job.id(), user, queue));
    }

    private List<BatchJob> endedBefore(long time, int id, String user, String queue) {
        String where = "WHERE ended <= ? AND (ended < ? OR id < ?) AND ? IN ('', user_name) AND ? IN ('', queue_name)";
        return select(where + " ORDER BY ended DESC, id DESC LIMIT ?", time, time, id, user, queue, BatchedQuery.SIZE);
    }

    private List<BatchJob> select(String clauses, Object... values) {
        return database.list(JobTable::read, "SELECT * FROM jobs " + clauses, values);
    }
}
