package org.scmt.daemon.master;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.scmt.daemon.ledger.Ledger;
import org.scmt.daemon.ledger.Page;
import org.scmt.daemon.ledger.StepRun;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.plan.Job;
import org.scmt.daemon.plan.World;
import org.scmt.daemon.plugins.Owner;
import org.scmt.daemon.shell.Result;
import org.scmt.daemon.shell.Shells;
import org.scmt.daemon.steps.Step;
import org.scmt.daemon.steps.Trigger;
import org.scmt.invoked.Refusal;

/** Runs steps that an admin asks for once, such as those of a reboot. They are never owed. */
public record Errands(Reach reach, Ledger ledger, Reconciler reconciler) {
    private static final String LANE = "_errand";
    private static final String UNLOGGED_LANE = "_ask";
    private static final int GOES_AWAY = 75;

    /**
     * Plugins go first, as the core's last step may end the connection. One errand at a time for each host.
     *
     * @return the last line that a step printed
     * @throws Refusal if a step fails
     */
    public String run(Host host, Trigger trigger, Consumer<String> starting) {
        AtomicReference<String> said = new AtomicReference<>("");
        run(host, trigger, owner -> true, starting, (owner, result) -> said.set(result.lastLine()));
        return requireNonNull(said.get());
    }

    /** The same for some owners, with the result of each step that passes. */
    public void run(
            Host host,
            Trigger trigger,
            Predicate<Owner> chosen,
            Consumer<String> starting,
            BiConsumer<Owner, Result> passed) {
        Overview overview = reconciler.overview();
        Reach.Access access = accessTo(host);
        World world = overview.world();
        List<Owner> owners =
                coreLast(world, chosen.and(owner -> host.isMaster() ? world.wants(owner) : world.wants(owner, host)));
        try {
            for (Owner owner : owners) {
                Job job = new Job(host, owner, trigger);
                for (Step step : job.steps()) {
                    starting.accept(job.label(step));
                    Result result = runStep(
                            new StepRunner(overview.world(), overview.roster(), job, access.shells(), LANE), step);
                    if (result.exit() == GOES_AWAY) {
                        access.reconnect().run();
                        if (trigger == Trigger.DEVICE_REBOOT || trigger == Trigger.DEVICE_POWEROFF) {
                            return;
                        }
                        throw Refusal.failed(job.label(step)
                                + " set off a reboot, so later steps did not run. Give the command again.");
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
     * Runs the uninstall steps of the plugins that have begun on a node, or else the core's.
     *
     * @param failed is told of each step that fails. The rest go on, unless it throws.
     */
    public void uninstall(Host node, boolean plugins, Consumer<String> starting, Consumer<String> failed) {
        runUnlogged(
                node,
                Trigger.DEVICE_UNINSTALL,
                (page, owner) -> plugins ? !owner.isCore() && page.hasBegun(owner.name()) : owner.isCore(),
                starting,
                (step, result) -> {
                    if (!result.passed()) {
                        failed.accept(step + " failed: " + result.lastLine());
                    }
                });
    }

    /** For a node that stays after a part of its uninstall steps. */
    public void setUpAgain(Host node) {
        ledger.changeDurably(List.of(node.target()), page -> page.voiding((id, outcome) -> true));
        reconciler.wake();
    }

    /**
     * Runs steps that only look, of the owners that are set up on the host.
     *
     * @return the lines that they printed
     * @throws Refusal if a step fails
     */
    public List<String> ask(Host host, Trigger trigger) {
        List<String> lines = new ArrayList<>();
        runUnlogged(
                host,
                trigger,
                (page, owner) -> owner.isCore() || page.hasPassed(owner.name()),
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
            BiPredicate<Page, Owner> chosen,
            Consumer<String> starting,
            BiConsumer<String, Result> ended) {
        Overview overview = reconciler.overview();
        Shells shells = accessTo(host).shells();
        Page page = overview.world().page(host);
        List<Owner> owners = coreLast(overview.world(), owner -> chosen.test(page, owner));
        try {
            for (Owner owner : owners) {
                Job job = new Job(host, owner, trigger);
                for (Step step : job.steps()) {
                    starting.accept(job.label(step));
                    ended.accept(
                            job.label(step),
                            new StepRunner(overview.world(), overview.roster(), job, shells, UNLOGGED_LANE)
                                    .run(step, 1));
                }
            }
        } catch (IOException e) {
            throw connectionLost();
        } finally {
            shells.closeLane(UNLOGGED_LANE);
        }
    }

    private static List<Owner> coreLast(World world, Predicate<Owner> chosen) {
        List<Owner> owners = new ArrayList<>(world.catalog().owners());
        owners.removeIf(chosen.negate());
        Collections.reverse(owners);
        return owners;
    }

    private Reach.Access accessTo(Host host) {
        return reach.to(host).orElseThrow(() -> Refusal.failed("It is out of reach. See: scmt nodes"));
    }

    private static Refusal connectionLost() {
        return Refusal.failed("The connection was lost, so the outcome is unknown. See: scmt nodes");
    }

    private Result runStep(StepRunner runner, Step step) throws IOException {
        Job job = runner.job();
        StepRun.Begun begun = StepRun.begin(job.idOf(step), "");
        Result result = runner.run(step, 1);
        int exit = result.exit() == GOES_AWAY ? 0 : result.exit();
        ledger.record(job.host().target(), begun.end(exit, result.output()), page -> page);
        if (exit != 0) {
            throw Refusal.failed(job.label(step) + " failed with exit status " + exit + " (" + result.lastLine()
                    + "). See: scmt log " + job.host().name());
        }
        return result;
    }
}
