package org.scmt.daemon.batch.actions;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.JdbiException;
import org.scmt.api.base.Note;
import org.scmt.api.base.Text;
import org.scmt.api.batch.FrameworkCalls;
import org.scmt.daemon.base.common.Bounds;
import org.scmt.daemon.batch.jobs.BatchJob;
import org.scmt.daemon.batch.jobs.BatchStores;
import org.scmt.daemon.batch.jobs.Framework;
import org.scmt.daemon.batch.jobs.TaskReport;
import org.scmt.daemon.batch.offers.Demand;
import org.scmt.daemon.batch.offers.Offers;
import org.scmt.daemon.batch.scheduler.QueueStatus;
import org.scmt.daemon.batch.slurm.Portion;
import org.scmt.daemon.batch.submission.NodeFolders;
import org.scmt.daemon.batch.submission.SubmissionValidator;
import org.scmt.daemon.master.users.Account;
import org.scmt.daemon.master.users.User;
import org.scmt.daemon.master.users.Users;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Refusal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Registering, listing and removing frameworks, and listing and ending their tasks. */
public record FrameworkActions(
        BatchStores batch, Offers offers, SubmissionValidator validator, NodeFolders folders, QueueStatus status) {
    private static final Logger LOG = LoggerFactory.getLogger(FrameworkActions.class);
    private static final int MAX_PRIORITY = 1000;

    public void addTo(Router router) {
        router.add(FrameworkCalls.REGISTER, Role.USER, this::register);
        router.add(FrameworkCalls.REMOVE, Role.USER, this::remove);
        router.add(FrameworkCalls.KILL, Role.USER, this::kill);
        router.add(FrameworkCalls.TASKS, Role.VIEWER, this::tasks);
        router.add(
                FrameworkCalls.FRAMEWORKS,
                Role.VIEWER,
                (request, call) -> batch.frameworks().all().forEach(one -> call.send(describe(one))));
    }

    private void register(FrameworkCalls.Register request, Call<FrameworkCalls.FrameworkInfo> call) {
        FrameworkName name = FrameworkName.parse(request.framework(), call.caller());
        Account account = validator.account(call.caller(), name.user());
        Framework.Terms terms = new Framework.Terms(
                batch.queues().chosen(request.queue()).name(),
                SubmissionValidator.path(Objects.requireNonNullElse(request.directory(), account.home())),
                Bounds.check("A weight", request.weight() == 0 ? 1 : request.weight(), 1, QueueActions.MAX_WEIGHT),
                Bounds.check("A priority", request.priority(), 0, MAX_PRIORITY));
        try {
            folders.require(Path.of(terms.directory()), account.name(), validator.nodes());
        } catch (IOException e) {
            throw Refusal.failed("Cannot look at the tasks' folder: " + e.getMessage());
        }
        Framework framework = batch.frameworks().register(account.name(), name.name(), terms);
        offers.withdraw(framework);
        call.send(describe(framework));
    }

    private void remove(FrameworkCalls.WhichFramework request, Call<Note> call) {
        Framework framework = FrameworkName.owned(request.framework(), call.caller(), batch.frameworks());
        int ended = removeWithTasks(
                framework, "Its framework was removed by " + call.caller().name() + ".");
        call.send(new Note("The framework " + framework.fullName() + " is removed"
                + (ended == 0 ? "." : ", which ends " + Text.count(ended, "task") + ".")));
    }

    /** From now on, a removed user's frameworks are removed too. */
    public void follow(Users users) {
        users.follow(() -> {
            Set<String> gone = users.all().stream()
                    .filter(user -> !user.isPresent())
                    .map(User::name)
                    .collect(Collectors.toSet());
            try {
                batch.frameworks().all().stream()
                        .filter(framework -> gone.contains(framework.user()))
                        .forEach(framework -> removeWithTasks(framework, "Its user was removed."));
            } catch (JdbiException | Refusal e) {
                LOG.warn("A removed user's frameworks stay until the users change again: {}", e.toString());
            }
        });
    }

    /** Returns how many tasks that ends. */
    private int removeWithTasks(Framework framework, String reason) {
        // In this order, an answer that is under way is either refused or has its tasks cancelled.
        batch.frameworks().remove(framework);
        batch.updates().forgetReceipt(framework);
        offers.withdraw(framework);
        return batch.jobs()
                .cancel(openTasksOf(framework).map(BatchJob::id).toList(), reason)
                .size();
    }

    /** Unlike cancel, this does not wait for the end. The framework gets that as an update. */
    private void kill(FrameworkCalls.KillTask request, Call<FrameworkCalls.TaskInfo> call) {
        Framework framework = FrameworkName.owned(request.framework(), call.caller(), batch.frameworks());
        if (!framework.owns(batch.jobs().get(request.job()))) {
            throw Refusal.badInput("Job " + request.job() + " is no task of " + framework.fullName()
                    + ". See: scmt frameworks tasks " + framework.fullName());
        }
        batch.jobs().cancel(List.of(request.job()), "It was killed by its framework.");
        call.send(describe(batch.jobs().get(request.job())));
    }

    private void tasks(FrameworkCalls.WhichFramework request, Call<FrameworkCalls.TaskInfo> call) {
        Framework framework =
                FrameworkName.parse(request.framework(), call.caller()).in(batch.frameworks());
        batch.jobs().tasksOf(framework).forEach(task -> call.send(describe(task)));
    }

    private FrameworkCalls.TaskInfo describe(BatchJob task) {
        return status.whyUnknown(task)
                .filter(why -> !task.isCancelling())
                .map(why -> TaskReport.unknown(task, why))
                .orElseGet(() -> TaskReport.of(task));
    }

    private FrameworkCalls.FrameworkInfo describe(Framework framework) {
        List<Portion> tasks = openTasksOf(framework).map(BatchJob::portion).toList();
        int cores = tasks.stream().mapToInt(Portion::cores).sum();
        long memory = tasks.stream().mapToLong(Portion::memory).sum();
        Optional<Demand> demand = offers.demandOf(framework);
        return new FrameworkCalls.FrameworkInfo(
                framework.name(),
                framework.user(),
                framework.terms().queue(),
                framework.terms().weight(),
                framework.terms().priority(),
                demand.isPresent(),
                tasks.size(),
                cores,
                memory,
                status.dominantShare(cores, memory),
                demand.map(Demand::tasks).orElse(0),
                offers.madeTo(framework).stream()
                        .mapToInt(offer -> offer.whole().cores())
                        .sum(),
                offers.unmetOf(framework).map(status::whyWaits).orElse(null));
    }

    private Stream<BatchJob> openTasksOf(Framework framework) {
        return batch.jobs().open().stream().filter(framework::owns);
    }
}
