package org.scmt.daemon;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.scmt.api.Ipv4;
import org.scmt.api.Layout;
import org.scmt.daemon.actions.Intake;
import org.scmt.daemon.actions.JobActions;
import org.scmt.daemon.actions.JobListActions;
import org.scmt.daemon.actions.OutputActions;
import org.scmt.daemon.actions.PolicyActions;
import org.scmt.daemon.actions.QueueActions;
import org.scmt.daemon.actions.Router;
import org.scmt.daemon.actions.SweepActions;
import org.scmt.daemon.actions.SweepPageActions;
import org.scmt.daemon.actions.UsageActions;
import org.scmt.daemon.alerts.Channel;
import org.scmt.daemon.config.Settings;
import org.scmt.daemon.dispatch.Dispatcher;
import org.scmt.daemon.dispatch.NodeChores;
import org.scmt.daemon.dispatch.UnfinishedWork;
import org.scmt.daemon.jobs.Postman;
import org.scmt.daemon.jobs.Work;
import org.scmt.daemon.links.Commands;
import org.scmt.daemon.master.Changes;
import org.scmt.daemon.master.Reconciler;
import org.scmt.daemon.monitor.Monitor;
import org.scmt.daemon.policies.Policies;
import org.scmt.daemon.policies.Warden;
import org.scmt.daemon.shell.Scripts;
import org.scmt.daemon.slurm.EndedJobs;
import org.scmt.daemon.slurm.SlurmCommands;
import org.scmt.daemon.submission.NodeFolders;
import org.scmt.daemon.usage.Usage;

/** Builds and starts the parts that run jobs and sweeps. */
record Batch(
        Layout layout, Settings settings, Stores stores, Scripts scripts, Reconciler reconciler, Commands commands) {
    /** Each part that must be closed goes to the owner. The result tells what is unfinished. */
    Supplier<List<String>> start(Monitor monitor, Router router, Consumer<AutoCloseable> owner) {
        Ipv4 master = settings.cluster().addresses().master();
        Changes changes = new Changes();
        Postman postman = new Postman(
                stores.database(),
                stores.events(),
                settings.cluster().name(),
                address -> Channel.mail(settings.alerts(), address));
        Work work = Work.open(stores.database(), layout.jobOutputs(), postman, changes);
        Policies policies = new Policies(stores.database());
        Warden warden = new Warden(policies, reconciler, monitor, commands, scripts.vigil());
        NodeChores chores = new NodeChores(reconciler, commands, scripts);
        Intake intake = new Intake(reconciler, stores.users(), work.queues());
        Usage usage = new Usage(stores.database(), EndedJobs.ON_MASTER, work, stores.users());
        Dispatcher dispatcher =
                new Dispatcher(new SlurmCommands(scripts), work, usage, warden, chores, intake, scripts, master);
        Stream.of(work.sweeps(), postman, warden, chores, dispatcher).forEach(owner);

        new JobActions(work, intake, dispatcher, new NodeFolders(commands)).addTo(router);
        new JobListActions(work, dispatcher.status()).addTo(router);
        new OutputActions(work.jobs(), work.outputs()).addTo(router);
        new QueueActions(work, dispatcher.status()).addTo(router);
        new UsageActions(usage, work.sweeps()).addTo(router);
        new SweepActions(work.sweeps(), intake, dispatcher.status(), warden, master).addTo(router);
        new SweepPageActions(intake, work.sweeps(), scripts).addTo(router);
        new PolicyActions(policies, warden, reconciler).addTo(router);

        postman.wake();
        work.sweeps().start();
        warden.start();
        dispatcher.start(changes);
        return new UnfinishedWork(work, dispatcher.status())::describe;
    }
}
