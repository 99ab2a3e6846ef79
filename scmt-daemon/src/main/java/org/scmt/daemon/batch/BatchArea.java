package org.scmt.daemon.batch;

import java.util.Optional;
import org.scmt.api.base.Ipv4;
import org.scmt.daemon.base.BaseArea;
import org.scmt.daemon.base.common.ChangeSignal;
import org.scmt.daemon.batch.actions.FrameworkActions;
import org.scmt.daemon.batch.actions.JobActions;
import org.scmt.daemon.batch.actions.JobListActions;
import org.scmt.daemon.batch.actions.OfferActions;
import org.scmt.daemon.batch.actions.OutputActions;
import org.scmt.daemon.batch.actions.QueueActions;
import org.scmt.daemon.batch.actions.SweepActions;
import org.scmt.daemon.batch.actions.SweepPageActions;
import org.scmt.daemon.batch.actions.SweepTakeover;
import org.scmt.daemon.batch.jobs.BatchStores;
import org.scmt.daemon.batch.offers.Offers;
import org.scmt.daemon.batch.policies.Policies;
import org.scmt.daemon.batch.policies.PolicyActions;
import org.scmt.daemon.batch.policies.PolicyMonitor;
import org.scmt.daemon.batch.scheduler.Dispatcher;
import org.scmt.daemon.batch.scheduler.NodeHousekeeping;
import org.scmt.daemon.batch.scheduler.QueueStatus;
import org.scmt.daemon.batch.scheduler.UnfinishedWork;
import org.scmt.daemon.batch.slurm.EndedJobs;
import org.scmt.daemon.batch.slurm.SlurmCommands;
import org.scmt.daemon.batch.slurm.SubmitFilter;
import org.scmt.daemon.batch.submission.NodeFolders;
import org.scmt.daemon.batch.submission.SubmissionValidator;
import org.scmt.daemon.batch.usage.Usage;
import org.scmt.daemon.batch.usage.UsageActions;
import org.scmt.daemon.master.MasterArea;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.monitoring.delivery.Channel;
import org.scmt.daemon.monitoring.delivery.Outbox;
import org.scmt.daemon.monitoring.sampling.Monitor;
import org.scmt.daemon.remote.shell.Scripts;
import org.scmt.daemon.rpc.router.Router;

/** Builds and starts the parts that run jobs, sweeps and frameworks' tasks. */
public record BatchArea(QueueStatus status, UnfinishedWork unfinished, QueueActions queues, PolicyActions policies) {
    public static BatchArea start(MasterArea master, Monitor monitor, Router router, boolean hasTakenOver) {
        BaseArea base = master.base();
        Scripts scripts = master.nodes().scripts();
        Reconciler reconciler = master.reconciler();
        Ipv4 address = base.plan().master();
        ChangeSignal changes = new ChangeSignal();
        Outbox outbox = base.own(new Outbox(
                Outbox.Topic.JOB,
                base.database(),
                base.events(),
                base.clusterName(),
                recipient -> Optional.of(Channel.mail(base.settings().alerts(), recipient))));
        base.currentSettings().onChange(outbox::retryNow);
        BatchStores batch = BatchStores.open(base.database(), base.layout().jobOutputs(), outbox, changes);
        Policies policies = new Policies(base.database());
        PolicyMonitor policyMonitor = base.own(
                new PolicyMonitor(policies, reconciler, monitor, master.commandShells(), scripts.policyProbe()));
        NodeHousekeeping housekeeping = base.own(new NodeHousekeeping(reconciler, master.commandShells(), scripts));
        SubmissionValidator validator =
                new SubmissionValidator(reconciler, master.stores().users(), batch.queues());
        Usage usage = new Usage(
                base.database(), EndedJobs.ON_MASTER, batch, master.stores().users());
        Offers offers = new Offers(batch.jobs(), changes);
        Dispatcher dispatcher = new Dispatcher(
                new SlurmCommands(scripts),
                new SubmitFilter(base.layout().root()),
                batch,
                offers,
                usage,
                policyMonitor,
                housekeeping,
                validator,
                scripts,
                address);

        NodeFolders folders = new NodeFolders(master.commandShells());
        new JobActions(batch, validator, dispatcher, folders).addTo(router);
        FrameworkActions frameworks = new FrameworkActions(batch, offers, validator, folders, dispatcher.status());
        frameworks.addTo(router);
        frameworks.follow(master.stores().users());
        new OfferActions(batch, offers, validator, dispatcher.status()).addTo(router);
        new JobListActions(batch, dispatcher.status()).addTo(router);
        new OutputActions(batch.jobs(), batch.outputs()).addTo(router);
        QueueActions queueActions = new QueueActions(batch, dispatcher.status());
        queueActions.addTo(router);
        new UsageActions(usage, batch.sweeps()).addTo(router);
        new SweepActions(batch.sweeps(), validator, dispatcher.status(), policyMonitor, address).addTo(router);
        SweepPageActions sweepPages = new SweepPageActions(validator, batch.sweeps(), scripts);
        sweepPages.addTo(router);
        PolicyActions policyActions = new PolicyActions(policies, policyMonitor, reconciler);
        policyActions.addTo(router);

        outbox.wake();
        base.own(batch.sweeps()).start();
        if (hasTakenOver) {
            base.own(new SweepTakeover(
                            batch.sweeps(),
                            () -> isMasterSetUp(reconciler),
                            sweepPages::resumeAsItsUser,
                            base.events()))
                    .start();
        }
        policyMonitor.start();
        base.own(dispatcher).start(changes);
        return new BatchArea(
                dispatcher.status(), new UnfinishedWork(batch, dispatcher.status()), queueActions, policyActions);
    }

    /** After a first takeover, the master may still lack Slurm and the users' accounts. */
    private static boolean isMasterSetUp(Reconciler reconciler) {
        return reconciler.status().tasks().stream()
                .noneMatch(
                        task -> task.group().host().isMaster() && task.problem().isEmpty());
    }
}
