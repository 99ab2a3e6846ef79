package org.scmt.daemon.master.reconciler;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.scmt.daemon.master.ledger.HostLedger;
import org.scmt.daemon.master.ledger.Ledger;
import org.scmt.daemon.master.ledger.StepRun;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.StepGroup;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.steps.Step;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.daemon.remote.shell.Result;
import org.scmt.daemon.remote.shell.Shells;
import org.scmt.invoked.Refusal;

/** Runs steps that an admin asks for once, such as those of a reboot. They are never pending. */
public record OnDemandSteps(ShellLookup shellLookup, Ledger ledger, Reconciler reconciler) {
    private static final String LANE = "_errand";
    private static final String UNLOGGED_LANE = "_ask";
    private static final int GOES_AWAY = 75;

    /**
     * Runs the plugins' steps first, as the core's last step may end the connection. One run at a time on each host.
     *
     * @return the last line that a step printed
     * @throws Refusal if a step fails
     */
    public String run(Host host, Trigger trigger, Consumer<String> starting) {
        AtomicReference<String> said = new AtomicReference<>("");
        run(host, trigger, owner -> true, starting, (owner, result) -> said.set(result.lastLine()));
        return requireNonNull(said.get());
    }

    /** Runs the steps of the given owners, and reports the result of each step that passes. */
    public void run(
            Host host,
            Trigger trigger,
            Predicate<StepOwner> chosen,
            Consumer<String> starting,
            BiConsumer<StepOwner, Result> passed) {
        ClusterStatus status = reconciler.status();
        ShellLookup.Access access = accessTo(host);
        ClusterState state = status.state();
        List<StepOwner> owners =
                coreLast(state, chosen.and(owner -> host.isMaster() ? state.wants(owner) : state.setsUp(owner, host)));
        try {
            for (StepOwner owner : owners) {
                StepGroup group = new StepGroup(host, owner, trigger);
                for (Step step : group.steps()) {
                    starting.accept(group.label(step));
                    Result result = runStep(
                            new StepRunner(status.state(), status.hostLists(), group, access.shells(), LANE), step);
                    if (result.exit() == GOES_AWAY) {
                        access.reconnect().run();
                        if (trigger == Trigger.DEVICE_REBOOT || trigger == Trigger.DEVICE_POWEROFF) {
                            return;
                        }
                        throw Refusal.failed(group.label(step)
                                + " caused a reboot, so later steps did not run. Run the command again.");
                    }
                    passed.accept(owner, result);
                }
            }
        } catch (IOException e) {
            throw connectionLost();
        } finally {
            access.shells().closeLane(LANE);
        }
    }

    /**
     * Runs the uninstall steps of the plugins whose set-up has begun on a node, or else those of the core.
     *
     * @param failed is called for each step that fails. The other steps still run, unless it throws.
     */
    public void uninstall(Host node, boolean plugins, Consumer<String> starting, Consumer<String> failed) {
        runUnlogged(
                node,
                Trigger.DEVICE_UNINSTALL,
                Map.of(),
                (hostLedger, owner) -> plugins ? !owner.isCore() && hostLedger.hasBegun(owner.name()) : owner.isCore(),
                starting,
                (step, result) -> {
                    if (!result.passed()) {
                        failed.accept(step + " failed: " + result.lastLine());
                    }
                });
    }

    /** Makes the set-up pending again, for a node that stays after some of its uninstall steps have run. */
    public void setUpAgain(Host node) {
        ledger.changeDurably(List.of(node.target()), hostLedger -> hostLedger.voiding((id, outcome) -> true));
        reconciler.wake();
    }

    /**
     * Runs read-only steps of the owners that are set up on the host.
     *
     * @return the lines that they printed
     * @throws Refusal if a step fails
     */
    public List<String> ask(Host host, Trigger trigger, Map<String, String> variables) {
        List<String> lines = new ArrayList<>();
        runUnlogged(
                host,
                trigger,
                variables,
                (hostLedger, owner) -> owner.isCore() || hostLedger.hasPassed(owner.name()),
                step -> {},
                (step, result) -> {
                    if (!result.passed()) {
                        throw Refusal.failed(step + " failed: " + result.lastLine());
                    }
                    result.output().lines().filter(line -> !line.isBlank()).forEach(lines::add);
                });
        return lines;
    }

    private void runUnlogged(
            Host host,
            Trigger trigger,
            Map<String, String> variables,
            BiPredicate<HostLedger, StepOwner> chosen,
            Consumer<String> starting,
            BiConsumer<String, Result> ended) {
        ClusterStatus status = reconciler.status();
        Shells shells = accessTo(host).shells();
        HostLedger hostLedger = status.state().ledgerOf(host);
        List<StepOwner> owners = coreLast(status.state(), owner -> chosen.test(hostLedger, owner));
        try {
            for (StepOwner owner : owners) {
                StepGroup group = new StepGroup(host, owner, trigger);
                for (Step step : group.steps()) {
                    starting.accept(group.label(step));
                    ended.accept(
                            group.label(step),
                            new StepRunner(status.state(), status.hostLists(), group, shells, UNLOGGED_LANE)
                                    .run(step, 1, variables));
                }
            }
        } catch (IOException e) {
            throw connectionLost();
        } finally {
            shells.closeLane(UNLOGGED_LANE);
        }
    }

    private static List<StepOwner> coreLast(ClusterState state, Predicate<StepOwner> chosen) {
        List<StepOwner> owners = new ArrayList<>(state.catalog().owners());
        owners.removeIf(chosen.negate());
        Collections.reverse(owners);
        return owners;
    }

    private ShellLookup.Access accessTo(Host host) {
        return shellLookup.to(host).orElseThrow(() -> Refusal.failed("It is unreachable. See: scmt nodes"));
    }

    private static Refusal connectionLost() {
        return Refusal.failed("The connection was lost, so the outcome is unknown. See: scmt nodes");
    }

    private Result runStep(StepRunner runner, Step step) throws IOException {
        StepGroup group = runner.group();
        StepRun.Begun begun = StepRun.begin(group.idOf(step), "");
        Result result = runner.run(step, 1);
        int exit = result.exit() == GOES_AWAY ? 0 : result.exit();
        ledger.record(group.host().target(), begun.end(exit, result.output()), hostLedger -> hostLedger);
        if (exit != 0) {
            throw Refusal.failed(group.label(step) + " failed with exit status " + exit + " (" + result.lastLine()
                    + "). See: scmt log " + group.host().name());
        }
        return result;
    }
}
