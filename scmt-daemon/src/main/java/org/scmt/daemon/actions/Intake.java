package org.scmt.daemon.actions;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.scmt.api.FileNames;
import org.scmt.api.Health;
import org.scmt.api.Text;
import org.scmt.api.UserName;
import org.scmt.daemon.access.Caller;
import org.scmt.daemon.access.Role;
import org.scmt.daemon.config.AlertSettings;
import org.scmt.daemon.dispatch.NodeView;
import org.scmt.daemon.jobs.Queues;
import org.scmt.daemon.jobs.Ticket;
import org.scmt.daemon.master.Overview;
import org.scmt.daemon.master.Reconciler;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.plan.Node;
import org.scmt.daemon.plan.World;
import org.scmt.daemon.plugins.Owner;
import org.scmt.daemon.reports.Selection;
import org.scmt.daemon.slurm.Slurm;
import org.scmt.daemon.users.Account;
import org.scmt.daemon.users.Users;
import org.scmt.invoked.Refusal;

/** What jobs and sweeps must pass alike before they are taken. */
public record Intake(Reconciler reconciler, Users users, Queues queues) implements NodeView {
    private static final int MAX_DESCRIPTION = 200;
    private static final int MAX_PATH = 1000;

    @Override
    public boolean hasSlurm() {
        World world = reconciler.overview().world();
        return world.catalog().plugins().stream()
                .anyMatch(plugin -> plugin.name().equals(Slurm.PLUGIN) && world.wants(plugin));
    }

    void requireSlurm() {
        if (!hasSlurm()) {
            throw Refusal.badInput(
                    "Jobs run on Slurm, which this cluster lacks. An admin gets it with: sudo scmt install-plugin "
                            + Slurm.PLUGIN);
        }
    }

    /** Whom the work is to run as. */
    Account account(Caller caller, @Nullable String user) {
        requireSlurm();
        String name = UserName.parse(RunAs.account(user, caller, users).split(":", 2)[0]);
        try {
            return Account.named(name)
                    .orElseThrow(() -> Refusal.badInput("The master has no account " + name + ". See: scmt user list"));
        } catch (IOException e) {
            throw Refusal.failed("Cannot look up " + name + ": " + e.getMessage());
        }
    }

    Ticket ticket(Account account, @Nullable String queue, @Nullable String description, @Nullable String mail) {
        String about = Objects.toString(description, "").strip();
        if (about.length() > MAX_DESCRIPTION) {
            throw Refusal.badInput("A description has at most " + MAX_DESCRIPTION + " characters.");
        }
        String address = Objects.toString(mail, "").strip();
        if (!address.isEmpty()
                && (address.length() > 254
                        || !AlertSettings.ADDRESS.matcher(address).matches())) {
            throw Refusal.badInput(Text.quote(address) + " is no e-mail address. Write one, as name@example.org.");
        }
        return new Ticket(
                account.name(),
                queues.chosen(queue).name(),
                Text.line(about, MAX_DESCRIPTION).replace('\t', ' '),
                address,
                Instant.now());
    }

    static String path(String typed) {
        if (FileNames.isDamaged(typed)) {
            throw Refusal.badInput("No job can run there: " + FileNames.notText(typed) + ".");
        }
        if (!typed.matches("/\\P{Cc}{0," + MAX_PATH + "}")) {
            throw Refusal.badInput(
                    Text.quote(typed) + " must be a whole path of at most " + MAX_PATH + " characters, on one line.");
        }
        return typed;
    }

    static int number(String what, int number, int least, int most) {
        if (number < least || number > most) {
            throw Refusal.badInput(what + " is a whole number from " + least + " to " + most + ", not " + number + ".");
        }
        return number;
    }

    static boolean mayTouch(Caller caller, Ticket ticket) {
        return caller.role() == Role.ADMIN || ticket.user().equals(caller.account());
    }

    static void requireOwner(Caller caller, Ticket ticket, String what) {
        if (!mayTouch(caller, ticket)) {
            throw new Refusal(Refusal.Code.DENIED, what + " is " + ticket.user() + "'s. Ask them, or an admin.");
        }
    }

    @Override
    public List<String> select(String nodeSet) {
        Overview overview = reconciler.overview();
        return Selection.parse(nodeSet, overview).names(overview.plan());
    }

    @Override
    public List<String> silentNodes() {
        return nodesWhere(health -> health != Health.UP);
    }

    @Override
    public List<String> downNodes() {
        return nodesWhere(health -> health == Health.DOWN);
    }

    private List<String> nodesWhere(Predicate<Health> chosen) {
        Overview overview = reconciler.overview();
        return overview.picture().devices().stream()
                .filter(device -> device.enrolment() != null && chosen.test(device.health()))
                .map(device -> device.label(overview.plan()))
                .toList();
    }

    List<String> drainedNodes() {
        return reconciler.overview().world().nodes().stream()
                .filter(Node::drained)
                .map(node -> node.host().name())
                .toList();
    }

    /** The nodes that Slurm is meant for, also those that are down. */
    List<Host> nodes() {
        World world = reconciler.overview().world();
        Owner plugin = world.catalog().plugin(Slurm.PLUGIN);
        return world.nodes().stream()
                .map(Node::host)
                .filter(host -> world.wants(plugin, host))
                .toList();
    }
}
