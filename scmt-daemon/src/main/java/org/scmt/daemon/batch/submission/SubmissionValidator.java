package org.scmt.daemon.batch.submission;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.FileNames;
import org.scmt.api.base.Text;
import org.scmt.api.base.UserName;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.base.config.AlertSettings;
import org.scmt.daemon.batch.jobs.Queues;
import org.scmt.daemon.batch.jobs.SubmissionInfo;
import org.scmt.daemon.batch.scheduler.NodeView;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.Node;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.master.reports.Selection;
import org.scmt.daemon.master.users.Account;
import org.scmt.daemon.master.users.RunAs;
import org.scmt.daemon.master.users.Users;
import org.scmt.daemon.rpc.access.Caller;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.invoked.Refusal;

/** The checks that both jobs and sweeps must pass before they are accepted. */
public record SubmissionValidator(Reconciler reconciler, Users users, Queues queues) implements NodeView {
    private static final int MAX_DESCRIPTION = 200;
    private static final int MAX_PATH = 1000;

    @Override
    public boolean hasSlurm() {
        ClusterState state = reconciler.state();
        return state.catalog().plugins().stream()
                .anyMatch(plugin -> plugin.name().equals(StepOwner.SLURM) && state.wants(plugin));
    }

    public void requireSlurm() {
        if (!hasSlurm()) {
            throw Refusal.badInput(
                    "Jobs run on Slurm, which this cluster lacks. An admin gets it with: sudo scmt install-plugin "
                            + StepOwner.SLURM);
        }
    }

    /** The account that the work will run as. */
    public Account account(Caller caller, @Nullable String user) {
        requireSlurm();
        return accountNamed(UserName.parse(RunAs.account(user, caller, users).split(":", 2)[0]));
    }

    public Account accountNamed(String name) {
        try {
            return Account.named(name)
                    .orElseThrow(() -> Refusal.badInput("The master has no account " + name + ". See: scmt user list"));
        } catch (IOException e) {
            throw Refusal.failed("Cannot look up " + name + ": " + e.getMessage());
        }
    }

    public SubmissionInfo submissionInfoFor(
            Account account, @Nullable String queue, @Nullable String description, @Nullable String mail) {
        String line = label("A description", description);
        String address = Objects.toString(mail, "").strip();
        if (!address.isEmpty()
                && (address.length() > 254
                        || !AlertSettings.ADDRESS.matcher(address).matches())) {
            throw Refusal.badInput(Text.quote(address) + " is not an e-mail address. Write one, as name@example.org.");
        }
        return new SubmissionInfo(account.name(), queues.chosen(queue).name(), line, address, Instant.now());
    }

    /** Makes one printable line of the text that a job is listed with. */
    static String label(String what, @Nullable String typed) {
        String text = Objects.toString(typed, "").strip();
        if (text.length() > MAX_DESCRIPTION) {
            throw Refusal.badInput(what + " has at most " + MAX_DESCRIPTION + " characters.");
        }
        return Text.line(text, MAX_DESCRIPTION).replace('\t', ' ');
    }

    public static String path(String typed) {
        if (FileNames.isDamaged(typed)) {
            throw Refusal.badInput("No job can run there: " + FileNames.notText(typed) + ".");
        }
        if (!typed.matches("/\\P{Cc}{0," + MAX_PATH + "}")) {
            throw Refusal.badInput(
                    Text.quote(typed) + " must be a full path of at most " + MAX_PATH + " characters, on one line.");
        }
        return typed;
    }

    public static boolean mayTouch(Caller caller, SubmissionInfo info) {
        return caller.role() == Role.ADMIN || info.user().equals(caller.account());
    }

    public static void requireOwner(Caller caller, SubmissionInfo info, String what) {
        if (!mayTouch(caller, info)) {
            throw new Refusal(Refusal.Code.DENIED, what + " is " + info.user() + "'s. Ask them, or an admin.");
        }
    }

    @Override
    public List<String> select(String nodeSet) {
        ClusterStatus status = reconciler.status();
        return Selection.parse(nodeSet, status).names(status.plan());
    }

    @Override
    public List<String> silentNodes() {
        return nodesWhere(health -> health != Health.UP);
    }

    @Override
    public List<String> downNodes() {
        return nodesWhere(Health::isSilent);
    }

    private List<String> nodesWhere(Predicate<Health> chosen) {
        ClusterStatus status = reconciler.status();
        return status.devices().stream()
                .filter(device -> device.enrolment() != null && chosen.test(device.health()))
                .map(device -> device.label(status.plan()))
                .toList();
    }

    public List<String> drainedNodes() {
        return reconciler.state().nodes().stream()
                .filter(Node::drained)
                .map(node -> node.host().name())
                .toList();
    }

    /** The nodes that should run Slurm, including those that are down. */
    public List<Host> nodes() {
        ClusterState state = reconciler.state();
        StepOwner plugin = state.catalog().plugin(StepOwner.SLURM);
        return state.nodes().stream()
                .map(Node::host)
                .filter(host -> state.setsUp(plugin, host))
                .toList();
    }
}
