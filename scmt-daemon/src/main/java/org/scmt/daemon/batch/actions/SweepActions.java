package org.scmt.daemon.batch.actions;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;
import org.scmt.api.base.Find;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Note;
import org.scmt.api.batch.SweepCalls;
import org.scmt.api.batch.SweepInfo;
import org.scmt.daemon.base.common.Bounds;
import org.scmt.daemon.base.common.Poll;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.batch.jobs.DriverStatus;
import org.scmt.daemon.batch.jobs.JobQueue;
import org.scmt.daemon.batch.jobs.JobState;
import org.scmt.daemon.batch.jobs.SubmissionInfo;
import org.scmt.daemon.batch.jobs.Sweep;
import org.scmt.daemon.batch.jobs.Sweeps;
import org.scmt.daemon.batch.policies.PolicyMonitor;
import org.scmt.daemon.batch.policies.PolicyVerdict;
import org.scmt.daemon.batch.scheduler.QueueStatus;
import org.scmt.daemon.batch.submission.SubmissionValidator;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.users.Account;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.ListSearch;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Refusal;

/** Handles sweep requests: assigns ids, receives the drivers' reports, and reports each sweep's status. */
public record SweepActions(
        Sweeps sweeps, SubmissionValidator validator, QueueStatus status, PolicyMonitor policies, Ipv4 master) {

    private static final Duration POLL_PAUSE = Duration.ofMillis(50);
    /** Three of a driver's report intervals. */
    private static final Duration LISTEN = Duration.ofMillis(1500);

    private static final String INTERRUPTED = "interrupted";

    public void addTo(Router router) {
        router.add(SweepCalls.BEGIN, Role.USER, this::begin);
        router.add(SweepCalls.RESUME, Role.USER, this::resume);
        router.add(SweepCalls.REPORT, Role.USER, this::hear);
        router.add(SweepCalls.CANCEL, Role.USER, this::cancel);
        router.add(SweepCalls.FOLLOW, Role.VIEWER, this::follow);
        router.add(SweepCalls.SWEEP, Role.VIEWER, (which, call) -> call.send(describe(sweeps.get(which.id()))));
        router.add(SweepCalls.FIND, Role.VIEWER, this::find);
        router.add(
                SweepCalls.SWEEPS,
                Role.VIEWER,
                (request, call) -> sweeps.all().forEach(sweep -> call.send(describe(sweep))));
    }

    private void find(Find request, Call<SweepInfo> call) {
        ListSearch search = new ListSearch(request, call.caller());
        Stream<SweepInfo> found = sweeps.all().stream()
                .filter(sweep -> search.wantsWorkOf(sweep.info().user()))
                .sorted(Comparator.comparing(sweeps::isLive)
                        .thenComparing(Sweep::id)
                        .reversed())
                .map(this::describe);
        search.page(found, SweepActions::searchedText).forEach(call::send);
    }

    private static String searchedText(SweepInfo sweep) {
        return ListSearch.text(
                sweep.id(), sweep.user(), sweep.queue(), sweep.state(), sweep.description(), sweep.plan());
    }

    private void begin(SweepCalls.Begin request, Call<SweepInfo> call) {
        Account account = validator.account(call.caller(), request.user());
        SubmissionInfo info =
                validator.submissionInfoFor(account, request.queue(), request.description(), request.mail());
        int jobs = Bounds.check("A sweep's number of jobs", request.jobs(), 1, SweepCalls.MAX_JOBS);
        call.send(describe(sweeps.begin(info, SubmissionValidator.path(request.plan()), jobs)));
    }

    private void resume(SweepCalls.Which which, Call<SweepInfo> call) {
        validator.requireSlurm();
        Sweep sweep = owned(which.id(), call);
        if (sweeps.isLive(sweep)) {
            Optional<DriverStatus> before = sweeps.driverOf(sweep);
            Timers.sleep(LISTEN);
            if (!sweeps.driverOf(sweep).equals(before)) {
                throw Refusal.badInput(
                        "Sweep " + sweep.id() + " is running. Follow it with: scmt sweep wait " + sweep.id());
            }
        }
        call.send(describe(sweeps.resume(sweep.id())));
    }

    private void hear(SweepCalls.Report report, Call<SweepCalls.Orders> call) {
        int jobs = owned(report.id(), call).jobs();
        JobState state = EnumUtils.getEnumIgnoreCase(JobState.class, report.state(), JobState.QUEUED);
        if (state == JobState.QUEUED
                || state == JobState.CANCELLING
                || !report.secret().matches("\\p{Graph}{0,200}")
                || IntStream.of(report.waiting(), report.running(), report.done(), report.failed())
                        .anyMatch(count -> count < 0 || count > jobs)) {
            throw Refusal.badInput("That report does not fit sweep " + report.id() + ".");
        }
        Set<String> nodes = validator.nodes().stream().map(Host::name).collect(Collectors.toSet());
        List<String> unfit =
                report.unfit().stream().filter(nodes::contains).distinct().toList();
        Sweep sweep = sweeps.hear(report.withUnfit(unfit), state);
        boolean stop = sweep.isOver() || (!nodes.isEmpty() && unfit.size() == nodes.size());
        JobQueue queue = validator.queues().termsOf(sweep.info().queue());
        long seconds = queue.limits().usualTime().toSeconds();
        call.send(new SweepCalls.Orders(
                stop, status.shouldYield(sweep), closedNodes(), status.workersOf(sweep), seconds));
    }

    private List<String> closedNodes() {
        Stream<String> byPolicy = policies.terms().entrySet().stream()
                .filter(node -> node.getValue().verdict().state() != PolicyVerdict.State.OPEN)
                .map(Map.Entry::getKey);
        return Stream.concat(byPolicy, validator.drainedNodes().stream()).toList();
    }

    private void cancel(SweepCalls.Which which, Call<Note> call) {
        int id = owned(which.id(), call).id();
        call.send(new Note(
                sweeps.cancel(id, "It was cancelled by " + call.caller().name() + ".")
                        ? "Sweep " + id + " is cancelled. To continue it: scmt sweep resume " + id
                        : "Sweep " + id + " has ended already."));
    }

    private void follow(SweepCalls.Which which, Call<SweepInfo> call) {
        SweepInfo told = null;
        for (Poll poll = Poll.every(POLL_PAUSE, call::isOpen); poll.next(); ) {
            SweepInfo now = describe(sweeps.get(which.id()));
            if (!now.equals(told)) {
                call.send(now);
            }
            if (!now.state().equals(JobState.RUNNING.word())) {
                return;
            }
            told = now;
        }
    }

    private Sweep owned(int id, Call<?> call) {
        Sweep sweep = sweeps.get(id);
        SubmissionValidator.requireOwner(call.caller(), sweep.info(), "Sweep " + id);
        return sweep;
    }

    private SweepInfo describe(Sweep sweep) {
        Sweep.Tally tally = sweep.tally();
        Optional<DriverStatus> driver = sweeps.driverOf(sweep);
        boolean interrupted = !sweep.isOver() && !sweeps.isLive(sweep);
        String reason = interrupted
                ? "Its driver has stopped. Continue with: scmt sweep resume " + sweep.id()
                : driver.map(DriverStatus::report)
                        .filter(report -> report.running() == 0 && report.waiting() > 0)
                        .map(stalled -> status.whyWaits(sweep, stalled))
                        .orElse(tally.reason());
        return new SweepInfo(
                sweep.id(),
                sweep.info().user(),
                sweep.info().queue(),
                sweep.plan(),
                sweep.folder(),
                sweep.info().description(),
                master.toString(),
                interrupted ? INTERRUPTED : tally.state().word(),
                sweep.jobs(),
                tally.done(),
                tally.failed(),
                driver.map(one -> one.report().running()).orElse(0),
                sweep.info().submitted().truncatedTo(ChronoUnit.SECONDS).toString(),
                driver.map(DriverStatus::secondsLeft).orElse(null),
                StringUtils.defaultIfEmpty(reason, null));
    }
}
