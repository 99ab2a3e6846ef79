package org.scmt.daemon.operations.apply;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.scmt.api.operations.ApplyCalls.Kind;
import org.scmt.api.operations.ApplyCalls.Line;
import org.scmt.daemon.base.database.TransactionPart;
import org.scmt.daemon.batch.jobs.JobQueue;
import org.scmt.daemon.batch.jobs.Queues;
import org.scmt.daemon.batch.policies.Policies;
import org.scmt.daemon.master.Stores;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Planner;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.reconciler.StateReader;
import org.scmt.daemon.master.reports.ScopeEffects;
import org.scmt.daemon.master.reports.Scopes;
import org.scmt.daemon.master.users.User;
import org.scmt.daemon.operations.clusterfile.ClusterFile;
import org.scmt.daemon.operations.clusterfile.ClusterFileWriter;

/** Puts the sections together, for an export and for a comparison. */
public record Sections(
        Stores stores, StateReader reader, Queues queues, Consumer<JobQueue> requireRemovable, Policies policies) {
    private static final int MAX_REFUSALS_TOLD = 5;

    /** The result of a comparison. Both states have a node for each expected board. */
    record Comparison(
            Difference difference,
            ClusterState before,
            ClusterState after,
            List<User> changedUsers,
            List<User> removedUsers) {}

    String export() {
        ClusterState state = NodeSection.withExpected(reader.take().state());
        Scopes scopes = new Scopes(state, Set.of());
        return ClusterFileWriter.write(new ClusterFile(
                NodeSection.export(state),
                GroupSection.export(state),
                ImageSection.export(state.netboot(), scopes),
                PluginSection.export(state, scopes),
                DeclarationSections.exportPackages(state, scopes),
                DeclarationSections.exportFiles(state, scopes),
                DeclarationSections.exportServices(state, scopes),
                UserSection.export(state),
                QueueSection.export(queues),
                PolicySection.export(state, policies)));
    }

    /** Changes nothing. Refuses with every fault in the file. */
    Comparison compare(
            String name, ClusterFile file, Values values, UserSection.LocalNames local, Difference difference) {
        ClusterState before = NodeSection.withExpected(reader.take().state());
        NodeSection nodes = new NodeSection(difference, stores.devices());
        GroupSection groups = new GroupSection(difference);
        UserSection users = new UserSection(difference, values, stores.users(), local);

        ClusterState state = file.nodes() == null ? before : nodes.compare(file.nodes(), before);
        state = file.groups() == null ? state : groups.compare(file.groups(), state);
        nodes.store(state);
        if (file.plugins() != null) {
            state = new PluginSection(difference, values, stores.installs(), groups.defined())
                    .compare(file.plugins(), state);
        }
        state = new DeclarationSections(difference, values, state, groups.defined())
                .compare(name, file, stores.declarations());
        if (file.images() != null) {
            state = new ImageSection(
                            difference, stores.netboot(), new OnKey(new Scopes(state, groups.defined()), difference))
                    .compare(name, file.images(), state);
        }
        groups.requireRemovedUnused(name, state);
        if (file.users() != null) {
            users.compare(name, file.users());
        }
        if (file.queues() != null) {
            new QueueSection(difference, queues, requireRemovable).compare(name, file.queues());
        }
        if (file.policies() != null) {
            new PolicySection(difference, values, policies).compare(file.policies(), state, groups.defined());
        }
        difference.refuseFaults();
        tellRefusals(state, difference);
        if (!difference.isEmpty()) {
            ScopeEffects.between(before, state).forEach(effect -> difference.tell(new Line(Kind.EFFECT, effect)));
        }
        return new Comparison(difference, before, state, users.changed(), users.removed());
    }

    /** Such a node gets no task from the plugin, so the progress would not show it. */
    private static void tellRefusals(ClusterState state, Difference difference) {
        for (StepOwner plugin : state.catalog().plugins()) {
            NodeSection.boards(state).stream()
                    .filter(host -> !NodeSection.isExpected(host))
                    .flatMap(host -> Planner.refusal(state, plugin, host).stream())
                    .limit(MAX_REFUSALS_TOLD)
                    .forEach(refusal -> difference.tell(new Line(Kind.NOTE, refusal.sentence())));
        }
    }

    /** Compares again while no store can change, and stores the result in one transaction. */
    void commit(Supplier<Difference> comparing) {
        synchronized (stores.devices()) {
            synchronized (stores.installs()) {
                synchronized (stores.declarations()) {
                    synchronized (queues) {
                        synchronized (policies) {
                            synchronized (stores.netboot()) {
                                TransactionPart.commit(
                                        stores.database(), comparing.get().transaction());
                            }
                        }
                    }
                }
            }
        }
    }
}
