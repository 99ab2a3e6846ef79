package org.scmt.daemon.actions;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;
import org.scmt.api.FindCalls;
import org.scmt.api.Ipv4;
import org.scmt.api.Note;
import org.scmt.api.SweepCalls;
import org.scmt.api.SweepInfo;
import org.scmt.daemon.access.Role;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.dispatch.WorkStatus;
import org.scmt.daemon.jobs.Driver;
import org.scmt.daemon.jobs.State;
import org.scmt.daemon.jobs.Sweep;
import org.scmt.daemon.jobs.Sweeps;
import org.scmt.daemon.jobs.Ticket;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.policies.Verdict;
import org.scmt.daemon.policies.Warden;
import org.scmt.invoked.Refusal;

/** The daemon's part in a sweep: it numbers it, hears its driver, and tells others how it stands. */
public record SweepActions(Sweeps sweeps, Intake intake, WorkStatus status, Warden warden, Ipv4 master) {

    private static final Duration GLANCE = Duration.ofMillis(50);
    /** Three of a driver's reports. */
    private static final Duration LISTEN = Duration.ofMillis(1500);

    private static final String INTERRUPTED = "interrupted";

    public void addTo(Router router) {
        router.add(SweepCalls.BEGIN, Role.USER, this::begin);
        router.add(SweepCalls.RESUME, Role.USER, this::resume);
        router.add(SweepCalls.REPORT, Role.USER, this::hear);
        router.add(SweepCalls.CANCEL, Role.USER, this::cancel);
        router.add(SweepCalls.FOLLOW, Role.VIEWER, this::follow);
        router.add(SweepCalls.SWEEP, Role.VIEWER, (which, call) -> call.send(describe(sweeps.get(which.id()))));
        router.add(FindCalls.SWEEPS, Role.VIEWER, this::find);
        router.add(
                SweepCalls.SWEEPS,
                Role.VIEWER,
                (request, call) -> sweeps.all().forEach(sweep -> call.send(describe(sweep))));
    }

    private void find(FindCalls.Find request, Call<SweepInfo> call) {
        Search search = new Search(request, call.caller());
        Stream<SweepInfo> found = sweeps.all().stream()
                .filter(sweep -> search.wantsWorkOf(sweep.ticket().user()))
                .sorted(Comparator.comparing(sweeps::isLive)
                        .thenComparing(Sweep::id)
                        .reversed())
                .map(this::describe);
        search.page(
                        found,
                        sweep -> Search.text(
                                sweep.id(),
                                sweep.user(),
                                sweep.queue(),
                                sweep.state(),
                                sweep.description(),
                                sweep.plan()))
                .forEach(call::send);
    }

    private void begin(SweepCalls.Begin request, Call<SweepInfo> call) {
        Ticket ticket = intake.ticket(
                intake.account(call.caller(), request.user()), request.queue(), request.description(), request.mail());
        int jobs = Intake.number("A sweep's number of jobs", request.jobs(), 1, SweepCalls.MAX_JOBS);
        call.send(describe(sweeps.begin(ticket, Intake.path(request.plan()), jobs)));
    }

    private void resume(SweepCalls.Which which, Call<SweepInfo> call) {
        intake.requireSlurm();
        Sweep sweep = owned(which.id(), call);
        if (sweeps.isLive(sweep)) {
            Optional<Driver> before = sweeps.driverOf(sweep);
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
        State state = EnumUtils.getEnumIgnoreCase(State.class, report.state(), State.QUEUED);
        if (state == State.QUEUED
                || state == State.CANCELLING
                || !report.secret().matches("\\p{Graph}{0,200}")
                || IntStream.of(report.waiting(), report.running(), report.done(), report.failed())
                        .anyMatch(count -> count < 0 || count > jobs)) {
            throw Refusal.badInput("That report does not fit sweep " + report.id() + ".");
        }
        Set<String> nodes = intake.nodes().stream().map(Host::name).collect(Collectors.toSet());
        Sweep sweep = sweeps.hear(
                report.withUnfit(report.unfit().stream()
                        .filter(nodes::contains)
                        .distinct()
                        .toList()),
                state);
        call.send(new SweepCalls.Orders(
                sweep.tally().state().isOver()
                        || (!nodes.isEmpty() && new HashSet<>(report.unfit()).containsAll(nodes)),
                status.shouldYield(sweep),
                closedNodes(),
                status.workersOf(sweep),
                intake.queues()
                        .termsOf(sweep.ticket().queue())
                        .limits()
                        .usualTime()
                        .toSeconds()));
    }

    private List<String> closedNodes() {
        Stream<String> byPolicy = warden.terms().entrySet().stream()
                .filter(node -> node.getValue().verdict().state() != Verdict.Mood.OPEN)
                .map(Map.Entry::getKey);
        return Stream.concat(byPolicy, intake.drainedNodes().stream()).toList();
    }

    private void cancel(SweepCalls.Which which, Call<Note> call) {
        int id = owned(which.id(), call).id();
        call.send(new Note(
                sweeps.cancel(id, "It was cancelled by " + call.caller().name() + ".")
                        ? "Sweep " + id + " is cancelled. To go on with it: scmt sweep resume " + id
                        : "Sweep " + id + " has ended already."));
    }

    private void follow(SweepCalls.Which which, Call<SweepInfo> call) {
        SweepInfo told = null;
        while (call.isOpen()) {
            SweepInfo now = describe(sweeps.get(which.id()));
            if (!now.equals(told)) {
                call.send(now);
            }
            if (!now.state().equals(State.RUNNING.word())) {
                return;
            }
            told = now;
            Timers.sleep(GLANCE);
        }
    }

    private Sweep owned(int id, Call<?> call) {
        Sweep sweep = sweeps.get(id);
        Intake.requireOwner(call.caller(), sweep.ticket(), "Sweep " + id);
        return sweep;
    }

    private SweepInfo describe(Sweep sweep) {
        Sweep.Tally tally = sweep.tally();
        Optional<Driver> driver = sweeps.driverOf(sweep);
        boolean interrupted = !tally.state().isOver() && !sweeps.isLive(sweep);
        String reason = interrupted
                ? "Its driver has gone. Go on with: scmt sweep resume " + sweep.id()
                : driver.filter(one ->
                                one.report().running() == 0 && one.report().waiting() > 0)
                        .map(stalled -> status.whyWaits(sweep, stalled.report()))
                        .orElse(tally.reason());
        return new SweepInfo(
                sweep.id(),
                sweep.ticket().user(),
                sweep.ticket().queue(),
                sweep.plan(),
                sweep.folder(),
                sweep.ticket().description(),
                master.toString(),
                interrupted ? INTERRUPTED : tally.state().word(),
                sweep.jobs(),
                tally.done(),
                tally.failed(),
                driver.map(one -> one.report().running()).orElse(0),
                sweep.ticket().submitted().truncatedTo(ChronoUnit.SECONDS).toString(),
                driver.map(Driver::secondsLeft).orElse(null),
                StringUtils.defaultIfEmpty(reason, null));
    }
}
