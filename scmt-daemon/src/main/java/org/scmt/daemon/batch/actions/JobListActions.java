package org.scmt.daemon.batch.actions;

import java.util.Comparator;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.api.base.Find;
import org.scmt.api.base.UserName;
import org.scmt.api.batch.JobCalls;
import org.scmt.api.batch.JobInfo;
import org.scmt.daemon.batch.jobs.BatchJob;
import org.scmt.daemon.batch.jobs.BatchStores;
import org.scmt.daemon.batch.jobs.JobState;
import org.scmt.daemon.batch.jobs.Queues;
import org.scmt.daemon.batch.scheduler.QueueStatus;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.ListSearch;
import org.scmt.daemon.rpc.router.Router;

/** Listing and finding jobs. */
public record JobListActions(BatchStores batch, QueueStatus status) {
    public void addTo(Router router) {
        router.add(JobCalls.JOBS, Role.VIEWER, this::list);
        router.add(
                JobCalls.PLAIN_JOBS,
                Role.VIEWER,
                (request, call) -> status.plainJobs().forEach(call::send));
        router.add(JobCalls.FIND_OPEN, Role.VIEWER, this::findOpen);
        router.add(JobCalls.FIND_ENDED, Role.VIEWER, this::findEnded);
        router.add(JobCalls.FIND_PLAIN, Role.VIEWER, this::findPlain);
    }

    private void list(JobCalls.Filter filter, Call<JobInfo> call) {
        String user = filter.user() == null ? "" : UserName.parse(filter.user());
        String queue = filter.queue() == null ? "" : Queues.nameOf(filter.queue());
        Predicate<BatchJob> chosen =
                job -> (user.isEmpty() || user.equals(job.info().user()))
                        && (queue.isEmpty() || queue.equals(job.info().queue()));
        Stream<BatchJob> jobs;
        if (!filter.ids().isEmpty()) {
            // Read each job twice: a wrong id is refused before any answer, and no long list is in memory.
            filter.ids().forEach(batch.jobs()::get);
            jobs = filter.ids().stream().distinct().map(batch.jobs()::get);
        } else if (filter.last() > 0) {
            jobs = Stream.of(
                    batch.jobs().open().stream()
                            .filter(chosen)
                            .filter(BatchJob::waits)
                            .limit(filter.last()),
                    batch.jobs().open().stream().filter(job -> !job.waits()),
                    batch.jobs().ended(user, queue).limit(Math.min(filter.last(), Find.MAX_LIMIT)))
                    .flatMap(some -> some)
                    .collect(Collectors.toMap(BatchJob::id, job -> job, (earlier, later) -> later, TreeMap::new))
                    .values()
                    .stream();
        } else {
            jobs = batch.jobs().all();
        }
        send(jobs.filter(chosen), call);
    }

    private void findOpen(Find request, Call<JobInfo> call) {
        ListSearch search = new ListSearch(request, call.caller());
        Stream<BatchJob> jobs = batch.jobs().open().stream()
                .filter(job -> search.wantsWorkOf(job.info().user()))
                .sorted(Comparator.comparing(job -> job.run().state() == JobState.QUEUED));
        send(search.page(jobs, job -> JobReport.searchedText(job, call.caller())), call);
    }

    private void findEnded(Find request, Call<JobInfo> call) {
        ListSearch search = new ListSearch(request, call.caller());
        send(
                search.page(batch.jobs().ended(search.user(), ""), job -> JobReport.searchedText(job, call.caller())),
                call);
    }

    private void findPlain(Find request, Call<JobCalls.PlainJob> call) {
        ListSearch search = new ListSearch(request, call.caller());
        Stream<JobCalls.PlainJob> jobs = status.plainJobs()
                .filter(job -> search.wantsWorkOf(job.user()))
                .sorted(Comparator.comparing(job -> job.nodes() == null));
        search.page(jobs, job -> ListSearch.text(job.id(), job.user(), job.state(), job.nodes()))
                .forEach(call::send);
    }

    private void send(Stream<BatchJob> jobs, Call<JobInfo> call) {
        JobReport report = new JobReport(batch.outputs(), status);
        jobs.forEach(job -> call.send(report.of(job, call.caller())));
    }
}
