package org.scmt.daemon.master;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.scmt.daemon.base.BaseArea;
import org.scmt.daemon.base.common.ChangeSignal;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.master.actions.PackageActions;
import org.scmt.daemon.master.actions.PluginActions;
import org.scmt.daemon.master.actions.StepActions;
import org.scmt.daemon.master.actions.StepRepeats;
import org.scmt.daemon.master.actions.UninstallLosses;
import org.scmt.daemon.master.reconciler.CommandShellLookup;
import org.scmt.daemon.master.reconciler.Preflight;
import org.scmt.daemon.master.reconciler.ReadOnlySteps;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.master.reconciler.RunningJobs;
import org.scmt.daemon.master.reconciler.ShellLookup;
import org.scmt.daemon.master.reconciler.StateReader;
import org.scmt.daemon.master.reconciler.StoredSecrets;
import org.scmt.daemon.master.reconciler.TaskRunner;
import org.scmt.daemon.nodes.NodesArea;
import org.scmt.daemon.remote.shell.CommandShells;
import org.scmt.daemon.remote.shell.Launcher;
import org.scmt.daemon.remote.shell.LocalDuplex;
import org.scmt.daemon.remote.shell.Shells;
import org.scmt.daemon.rpc.router.Router;

/** Builds the reconciler and the ways to run steps and commands. The areas above reach the nodes through it. */
public record MasterArea(
        BaseArea base,
        NodesArea nodes,
        Stores stores,
        StateReader stateReader,
        Reconciler reconciler,
        ShellLookup shells,
        CommandShellLookup commandShells,
        ReadOnlySteps readOnlySteps) {
    /**
     * Builds it without starting it.
     *
     * @param guard runs before each step on the master, and throws if this master may not run it
     * @param shareFiles gives the standby what a step has written
     */
    public static MasterArea build(
            BaseArea base, NodesArea nodes, Stores stores, Runnable guard, Runnable shareFiles, ChangeSignal changes)
            throws IOException {
        Shells local = base.own(new Shells(
                Launcher.local().guardedBy(guard),
                nodes.scripts(),
                base.layout().data()));
        ShellLookup shells = ShellLookup.through(local, nodes.links(), nodes.connector());
        StateReader reader = stores.reader(
                base.currentSettings(),
                nodes.scripts(),
                nodes.keyring().recoveryKey(),
                nodes.connector()::status,
                nodes.diskHealth()::faults);
        TaskRunner runner = new TaskRunner(stores.ledger(), stores.scanner(), base.events(), shareFiles);
        CommandShells commands = base.own(new CommandShells(LocalDuplex.starter(), nodes.scripts()));
        return new MasterArea(
                base,
                nodes,
                stores,
                reader,
                base.own(new Reconciler(reader, runner, shells, changes)),
                shells,
                new CommandShellLookup(commands, nodes.links()),
                new ReadOnlySteps(shells));
    }

    public void start() {
        reconciler.start();
        StoredSecrets secrets = new StoredSecrets(reconciler, stores.ledger(), stores.installs());
        Timers timers = base.own(new Timers("files"));
        timers.every(BaseArea.RESCAN, stores.scanner()::rescanThoseInUse);
        timers.after(Duration.ZERO, secrets::tidy);
        timers.every(BaseArea.RESCAN, secrets::tidy);
        timers.every(Duration.ofMinutes(1), stateReader::discardStaleLedgers);
    }

    /** The supplier describes the jobs that uninstalling Slurm would end. */
    public void addTo(Router router, Supplier<List<String>> slurmsWork) {
        new StepActions(reconciler, stores.ledger(), stores.scanner(), stores.devices(), nodes::retryLogin)
                .addTo(router);
        new PackageActions(
                        stores.declarations(),
                        reconciler,
                        new Preflight(readOnlySteps),
                        new StepRepeats(stores.ledger(), reconciler))
                .addTo(router);
        new PluginActions(
                        stores.scanner(),
                        stores.installs(),
                        stores.ledger(),
                        reconciler,
                        new Preflight(readOnlySteps),
                        losses(slurmsWork),
                        base.events())
                .addTo(router);
    }

    public UninstallLosses losses(Supplier<List<String>> slurmsWork) {
        return new UninstallLosses(new RunningJobs(readOnlySteps), slurmsWork);
    }
}
