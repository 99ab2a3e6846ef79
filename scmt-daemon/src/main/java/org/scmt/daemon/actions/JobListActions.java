package org.scmt.daemon.actions;

import java.util.Comparator;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.api.FindCalls;
import org.scmt.api.JobCalls;
import org.scmt.api.JobInfo;
import org.scmt.api.UserName;
import org.scmt.daemon.access.Role;
import org.scmt.daemon.dispatch.WorkStatus;
import org.scmt.daemon.jobs.BatchJob;
import org.scmt.daemon.jobs.Queues;
import org.scmt.daemon.jobs.State;
import org.scmt.daemon.jobs.Work;

/** Listing and finding jobs. */
public record JobListActions(Work work, WorkStatus status) {
    public void addTo(Router router) {
        router.add(JobCalls.JOBS, Role.VIEWER, this::list);
        router.add(
                JobCalls.PLAIN_JOBS,
                Role.VIEWER,
                (request, call) -> status.plainJobs().forEach(call::send));
        router.add(FindCalls.OPEN_JOBS, Role.VIEWER, this::findOpen);
        router.add(FindCalls.ENDED_JOBS, Role.VIEWER, this::findEnded);
        router.add(FindCalls.PLAIN_JOBS, Role.VIEWER, this::findPlain);
    }

    private void list(JobCalls.Filter filter, Call<JobInfo> call) {
        String user = filter.user() == null ? "" : UserName.parse(filter.user());
        String queue = filter.queue() == null ? "" : Queues.nameOf(filter.queue());
        Predicate<BatchJob> chosen =
                job -> (user.isEmpty() || user.equals(job.ticket().user()))
                        && (queue.isEmpty() || queue.equals(job.ticket().queue()));
        Stream<BatchJob> jobs;
        if (!filter.ids().isEmpty()) {
            // Each is read twice, so that a wrong id is refused before any answer, and no long list lies in memory.
            filter.ids().forEach(work.jobs()::get);
            jobs = filter.ids().stream().distinct().map(work.jobs()::get);
        } else if (filter.last() > 0) {
            jobs = Stream.of(
                    work.jobs().open().stream()
                            .filter(chosen)
                            .filter(BatchJob::waits)
                            .limit(filter.last()),
                    work.jobs().open().stream().filter(job -> !job.waits()),
                    work.jobs().ended(user, queue).limit(Math.min(filter.last(), FindCalls.MAX_LIMIT)))
                    .flatMap(some -> some)
                    .collect(Collectors.toMap(BatchJob::id, job -> job, (earlier, later) -> later, TreeMap::new))
                    .values()
                    .stream();
        } else {
            jobs = work.jobs().all();
        }
        send(jobs.filter(chosen), call);
    }

    private void findOpen(FindCalls.Find request, Call<JobInfo> call) {
        Search search = new Search(request, call.caller());
        Stream<BatchJob> jobs = work.jobs().open().stream()
                .filter(job -> search.wantsWorkOf(job.ticket().user()))
                .sorted(Comparator.comparing(job -> job.run().state() == State.QUEUED));
        send(search.page(jobs, job -> JobReport.searchedText(job, call.caller())), call);
    }

    private void findEnded(FindCalls.Find request, Call<JobInfo> call) {
        Search search = new Search(request, call.caller());
        send(
                search.page(work.jobs().ended(search.user(), ""), job -> JobReport.searchedText(job, call.caller())),
                call);
    }

    private void findPlain(FindCalls.Find request, Call<JobCalls.PlainJob> call) {
        Search search = new Search(request, call.caller());
        Stream<JobCalls.PlainJob> jobs = status.plainJobs()
                .filter(job -> search.wantsWorkOf(job.user()))
                .sorted(Comparator.comparing(job -> job.nodes() == null));
        search.page(jobs, job -> Search.text(job.id(), job.user(), job.state(), job.nodes()))
                .forEach(call::send);
    }

    private void send(Stream<BatchJob> jobs, Call<JobInfo> call) {
        JobReport report = new JobReport(work.outputs(), status);
        jobs.forEach(job -> call.send(report.of(job, call.caller())));
    }
}
