package org.scmt.daemon.operations.upkeep;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.scmt.api.master.Progress;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.master.planner.Host;
import org.scmt.invoked.Refusal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs an operation on some nodes, a few at a time. It continues even if no client is watching. */
public final class Rollout {
    private static final Logger LOG = LoggerFactory.getLogger(Rollout.class);

    private final Plan plan;
    private final EventLog events;
    private final Queue<Host> waiting;
    private final Map<String, Progress> progress = new LinkedHashMap<>();
    private @Nullable String firstFailure;

    /**
     * What to do, and where.
     *
     * @param name the command's name
     * @param bystanders the names of other nodes that the operation affects
     */
    public record Plan(
            String name,
            List<Host> hosts,
            Function<RolloutTurn, String> operationOf,
            int atOnce,
            Duration waitLimit,
            boolean stopsAtFailure,
            Set<String> bystanders) {}

    Rollout(Plan plan, EventLog events) {
        this.plan = plan;
        this.events = events;
        this.waiting = new ArrayDeque<>(plan.hosts());
        plan.hosts().forEach(host -> note(host, Progress.State.WAITING, "waits for its turn", null));
    }

    void start(Executor threads) {
        for (int worker = 0; worker < plan.atOnce(); worker++) {
            threads.execute(() -> {
                for (Optional<Host> host = next(); host.isPresent(); host = next()) {
                    startMissing(host.get());
                }
            });
        }
    }

    private synchronized Optional<Host> next() {
        while (firstFailure != null && plan.stopsAtFailure() && !waiting.isEmpty()) {
            String why = "It was skipped, since " + firstFailure + " failed.";
            note(waiting.remove(), Progress.State.FAILED, "skipped", why);
        }
        return Optional.ofNullable(waiting.poll());
    }

    private void startMissing(Host host) {
        try {
            RolloutTurn turn = new RolloutTurn(
                    host,
                    plan.waitLimit(),
                    doing -> note(host, Progress.State.WORKING, doing, null),
                    awaited -> note(host, Progress.State.WAITING, awaited, null));
            note(host, Progress.State.DONE, plan.operationOf().apply(turn), null);
        } catch (Refusal refusal) {
            fail(host, refusal.getMessage());
        } catch (RuntimeException e) {
            LOG.error("The {} of {} failed", plan.name(), host.name(), e);
            fail(host, "The daemon hit an error. See: journalctl -u scmtd");
        }
    }

    private synchronized void fail(Host host, String why) {
        if (!isOver(host)) {
            firstFailure = Objects.requireNonNullElse(firstFailure, host.name());
            events.add(EventLog.Kind.WARNING, host.name(), "Its " + plan.name() + " failed. " + why);
            note(host, Progress.State.FAILED, "failed", why);
        }
    }

    /** Cancels the operation on the chosen nodes. The other nodes continue. */
    synchronized void callOff(Predicate<Host> chosen) {
        waiting.removeIf(chosen);
        plan.hosts().stream()
                .filter(chosen)
                .forEach(host -> note(host, Progress.State.FAILED, "cancelled", "It was cancelled."));
    }

    private boolean isOver(Host host) {
        Progress last = progress.get(host.name());
        return last != null && isOver(last);
    }

    private synchronized void note(Host host, Progress.State state, String doing, @Nullable String failure) {
        if (!isOver(host)) {
            List<Progress.Failure> failures =
                    failure == null ? List.of() : List.of(new Progress.Failure(failure, List.of()));
            int done = state == Progress.State.WORKING ? 1 : 0;
            progress.put(host.name(), new Progress(host.name(), state, done, 2, doing, failures));
        }
    }

    public Plan plan() {
        return plan;
    }

    public synchronized List<Progress> progress() {
        return List.copyOf(progress.values());
    }

    public static boolean isOver(Progress host) {
        return host.state() == Progress.State.DONE || host.state() == Progress.State.FAILED;
    }

    /** The nodes whose operation has not finished. */
    List<String> unfinished() {
        return progress().stream()
                .filter(host -> !isOver(host))
                .map(Progress::host)
                .toList();
    }

    Set<String> bystanders() {
        return unfinished().isEmpty() ? Set.of() : plan.bystanders();
    }
}
