package org.scmt.daemon.operations;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.daemon.base.BaseArea;
import org.scmt.daemon.batch.BatchArea;
import org.scmt.daemon.batch.actions.QueueActions;
import org.scmt.daemon.federation.Federation;
import org.scmt.daemon.master.MasterArea;
import org.scmt.daemon.master.Stores;
import org.scmt.daemon.master.actions.StepRepeats;
import org.scmt.daemon.master.actions.UninstallLosses;
import org.scmt.daemon.master.reconciler.BugReport;
import org.scmt.daemon.master.reconciler.DoctorSteps;
import org.scmt.daemon.master.reconciler.DriftCheck;
import org.scmt.daemon.master.reconciler.OnDemandSteps;
import org.scmt.daemon.master.reconciler.Preflight;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.monitoring.MonitoringArea;
import org.scmt.daemon.nodes.NodesArea;
import org.scmt.daemon.nodes.backlog.UpkeepQueue;
import org.scmt.daemon.operations.apply.ApplyActions;
import org.scmt.daemon.operations.apply.NodeFindings;
import org.scmt.daemon.operations.apply.Sections;
import org.scmt.daemon.operations.benchmarks.BenchmarkActions;
import org.scmt.daemon.operations.benchmarks.Scores;
import org.scmt.daemon.operations.doctor.BugReportActions;
import org.scmt.daemon.operations.doctor.DoctorActions;
import org.scmt.daemon.operations.exec.RunActions;
import org.scmt.daemon.operations.exec.Runs;
import org.scmt.daemon.operations.membership.DeviceActions;
import org.scmt.daemon.operations.membership.GroupAndDrainActions;
import org.scmt.daemon.operations.netboot.NetworkBoot;
import org.scmt.daemon.operations.netboot.RootSpace;
import org.scmt.daemon.operations.power.PowerControl;
import org.scmt.daemon.operations.upkeep.Draining;
import org.scmt.daemon.operations.upkeep.NodeReadiness;
import org.scmt.daemon.operations.upkeep.NodeRecords;
import org.scmt.daemon.operations.upkeep.PowerOperations;
import org.scmt.daemon.operations.upkeep.Reimaging;
import org.scmt.daemon.operations.upkeep.Removal;
import org.scmt.daemon.operations.upkeep.Renumbering;
import org.scmt.daemon.operations.upkeep.RestartOperations;
import org.scmt.daemon.operations.upkeep.RolloutFollower;
import org.scmt.daemon.operations.upkeep.Rollouts;
import org.scmt.daemon.operations.upkeep.Upkeep;
import org.scmt.daemon.operations.upkeep.UpkeepActions;
import org.scmt.daemon.operations.users.UserActions;
import org.scmt.daemon.operations.users.UserSetup;
import org.scmt.daemon.recovery.RecoveryArea;
import org.scmt.daemon.rpc.RpcArea;
import org.scmt.daemon.rpc.router.Router;

/** Builds the handlers of the commands with which an admin works on the nodes. */
public final class OperationsArea {
    private final MasterArea master;
    private final MonitoringArea monitoring;
    private final BaseArea base;
    private final NodesArea nodes;
    private final Stores stores;
    private final Reconciler reconciler;
    private final OnDemandSteps steps;
    private final Rollouts rollouts;
    private final PowerControl power;

    public OperationsArea(MasterArea master, MonitoringArea monitoring) {
        this.master = master;
        this.monitoring = monitoring;
        base = master.base();
        nodes = master.nodes();
        stores = master.stores();
        reconciler = master.reconciler();
        steps = new OnDemandSteps(master.shells(), stores.ledger(), reconciler);
        rollouts = new Rollouts(base.events());
        power = PowerControl.build(master);
    }

    public void start(RpcArea rpc, BatchArea batch, RecoveryArea recovery, Federation federation) {
        Router router = rpc.router();
        RolloutFollower follower = new RolloutFollower(rollouts, base.events());
        Runs runs = new Runs(base.layout().data(), nodes.chains(), nodes.tree());
        new RunActions(runs, master.commandShells(), reconciler, stores.users(), nodes.scripts(), base.events())
                .addTo(router);
        UserSetup userSetup = new UserSetup(
                stores.users(),
                rpc.tokens(),
                master.commandShells(),
                nodes.keyring(),
                steps,
                stores.admission(),
                reconciler,
                base.layout(),
                nodes.scripts());
        new UserActions(stores.users(), userSetup).addTo(router);
        addApply(userSetup, batch, router);
        new BenchmarkActions(follower, steps, new Scores(base.database()), reconciler, stores.scanner()).addTo(router);
        DoctorActions doctor = new DoctorActions(
                reconciler,
                stores.scanner(),
                nodes.diskHealth(),
                new DoctorSteps(master.readOnlySteps()),
                base.database(),
                base.currentSettings(),
                nodes.keyring(),
                recovery.leadership(),
                federation,
                monitoring.alertActions()::setup,
                () -> Stream.concat(recovery.copies().examine().stream(), power.examine().stream())
                        .toList());
        doctor.addTo(router);
        new BugReportActions(
                        reconciler,
                        doctor,
                        new BugReport(master.readOnlySteps(), stores.ledger(), base.events(), base.layout()))
                .addTo(router);
        Upkeep upkeep = startUpkeep(follower, master.losses(batch.unfinished()::describe), router);
        power.start(
                upkeep,
                follower,
                steps,
                () -> Stream.of(batch.status().takeNodesInUse(), runs.takeHostsInUse())
                        .flatMap(Set::stream)
                        .collect(Collectors.toSet()),
                recovery.copies()::isUndelivered,
                router);
    }

    private void addApply(UserSetup userSetup, BatchArea batch, Router router) {
        QueueActions queues = batch.queues();
        new ApplyActions(
                        new Sections(
                                stores,
                                master.stateReader(),
                                queues.batch().queues(),
                                queues::requireRemovable,
                                batch.policies().policies()),
                        reconciler,
                        new Preflight(master.readOnlySteps()),
                        master.losses(batch.unfinished()::describe),
                        userSetup,
                        new NodeFindings(
                                reconciler,
                                new DriftCheck(master.shells(), master.commandShells()::on),
                                new StepRepeats(stores.ledger(), reconciler)),
                        mac -> nodes.connector().tryNow(mac, false),
                        batch.policies().policyMonitor()::wake)
                .addTo(router);
    }

    private Upkeep startUpkeep(RolloutFollower follower, UninstallLosses losses, Router router) {
        UpkeepQueue queue = stores.upkeepQueue();
        NodeReadiness readiness = new NodeReadiness(reconciler);
        Draining draining = new Draining(queue, readiness, steps, base.events());
        NodeRecords records = new NodeRecords(
                base.database(), stores.devices(), stores.ledger(), stores.keys(), reconciler::atOnce, base.plan());
        Renumbering renumbering = new Renumbering(records, readiness, draining, reconciler, monitoring.histories());
        Removal removal = new Removal(steps, readiness, draining, records, monitoring.histories(), nodes.connector());
        RestartOperations restarts = new RestartOperations(
                steps, readiness, draining, queue, nodes.links(), stores.devices(), base.events());
        PowerOperations switching = new PowerOperations(restarts, power.outlets(), power.guard(), power.steps());
        Upkeep upkeep = base.own(new Upkeep(
                queue,
                rollouts,
                readiness,
                restarts,
                switching,
                new Reimaging(restarts, stores.netboot(), () -> new RootSpace(base.layout()).require(1)),
                renumbering,
                removal));
        UpkeepActions actions = new UpkeepActions(follower, upkeep, renumbering, removal, reconciler, stores.scanner());
        actions.addTo(router);
        NetworkBoot.start(master, actions, steps, router);
        new GroupAndDrainActions(stores.devices(), upkeep, reconciler, stores.scanner(), losses, base.events())
                .addTo(router);
        new DeviceActions(
                        stores.devices(),
                        nodes.connector(),
                        nodes.links(),
                        stores.admission(),
                        records,
                        upkeep,
                        reconciler,
                        monitoring.listing(),
                        base.plan())
                .addTo(router);
        upkeep.resume();
        return upkeep;
    }

    /** The names of the hosts that upkeep, such as a reboot, is working on. */
    public Set<String> hostsAtWork() {
        return rollouts.atWork();
    }
}
