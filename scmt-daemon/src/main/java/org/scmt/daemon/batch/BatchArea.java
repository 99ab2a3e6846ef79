package org.scmt.daemon.batch;

import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Layout;
import org.scmt.daemon.app.Stores;
import org.scmt.daemon.base.common.ChangeSignal;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.batch.actions.JobActions;
import org.scmt.daemon.batch.actions.JobListActions;
import org.scmt.daemon.batch.actions.OutputActions;
import org.scmt.daemon.batch.actions.QueueActions;
import org.scmt.daemon.batch.actions.SweepActions;
import org.scmt.daemon.batch.actions.SweepPageActions;
import org.scmt.daemon.batch.jobs.BatchStores;
import org.scmt.daemon.batch.jobs.JobMailer;
import org.scmt.daemon.batch.policies.Policies;
import org.scmt.daemon.batch.policies.PolicyActions;
import org.scmt.daemon.batch.policies.PolicyMonitor;
import org.scmt.daemon.batch.scheduler.Dispatcher;
import org.scmt.daemon.batch.scheduler.NodeHousekeeping;
import org.scmt.daemon.batch.scheduler.UnfinishedWork;
import org.scmt.daemon.batch.slurm.EndedJobs;
import org.scmt.daemon.batch.slurm.SlurmCommands;
import org.scmt.daemon.batch.submission.NodeFolders;
import org.scmt.daemon.batch.submission.SubmissionValidator;
import org.scmt.daemon.batch.usage.Usage;
import org.scmt.daemon.batch.usage.UsageActions;
import org.scmt.daemon.master.reconciler.CommandShellLookup;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.monitoring.alerts.Channel;
import org.scmt.daemon.monitoring.sampling.Monitor;
import org.scmt.daemon.remote.shell.Scripts;
import org.scmt.daemon.rpc.router.Router;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Builds and starts the parts that run jobs and sweeps. */
public record BatchArea(
        Layout layout, Settings settings, Stores stores, Scripts scripts, Reconciler reconciler, CommandShellLookup commandShells) {
    /** Each part that must be closed goes to the owner. The result tells what is unfinished. */
    public Supplier<List<String>> start(Monitor monitor, Router router, Consumer<AutoCloseable> owner) {
        Ipv4 master = settings.cluster().addresses().master();
        ChangeSignal changes = new ChangeSignal();
        JobMailer jobMailer = new JobMailer(
                stores.database(),
                stores.events(),
                settings.cluster().name(),
                address -> Channel.mail(settings.alerts(), address));
        BatchStores batch = BatchStores.open(stores.database(), layout.jobOutputs(), jobMailer, changes);
        Policies policies = new Policies(stores.database());
        PolicyMonitor policyMonitor = new PolicyMonitor(policies, reconciler, monitor, commandShells, scripts.vigil());
        NodeHousekeeping chores = new NodeHousekeeping(reconciler, commandShells, scripts);
        SubmissionValidator validator = new SubmissionValidator(reconciler, stores.users(), batch.queues());
        Usage usage = new Usage(stores.database(), EndedJobs.ON_MASTER, batch, stores.users());
        Dispatcher dispatcher =
                new Dispatcher(new SlurmCommands(scripts), batch, usage, policyMonitor, chores, validator, scripts, master);
        Stream.of(batch.sweeps(), jobMailer, policyMonitor, chores, dispatcher).forEach(owner);

        new JobActions(batch, validator, dispatcher, new NodeFolders(commandShells)).addTo(router);
        new JobListActions(batch, dispatcher.status()).addTo(router);
        new OutputActions(batch.jobs(), batch.outputs()).addTo(router);
        new QueueActions(batch, dispatcher.status()).addTo(router);
        new UsageActions(usage, batch.sweeps()).addTo(router);
        new SweepActions(batch.sweeps(), validator, dispatcher.status(), policyMonitor, master).addTo(router);
        new SweepPageActions(validator, batch.sweeps(), scripts).addTo(router);
        new PolicyActions(policies, policyMonitor, reconciler).addTo(router);

        jobMailer.wake();
        batch.sweeps().start();
        policyMonitor.start();
        dispatcher.start(changes);
        return new UnfinishedWork(batch, dispatcher.status())::describe;
    }
}
