package org.scmt.daemon.actions;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.scmt.api.Program;
import org.scmt.api.SweepCalls;
import org.scmt.api.Text;
import org.scmt.daemon.access.Role;
import org.scmt.daemon.shell.Scripts;
import org.scmt.daemon.submission.PlanDraft;
import org.scmt.daemon.users.Account;
import org.scmt.invoked.Refusal;

/** The dashboard's way to a sweep. It runs the CLI as the user, so the plan and its driver are the same as from a terminal. */
public final class DraftActions {
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final int MOST_WAITING = 12;

    private final Intake intake;
    private final Scripts scripts;

    /** Each is a Java process, and a whole class may click at once. */
    private final Semaphore turns = new Semaphore(2, true);

    public DraftActions(Intake intake, Scripts scripts) {
        this.intake = intake;
        this.scripts = scripts;
    }

    public void addTo(Router router) {
        router.add(SweepCalls.DRAFT, Role.USER, this::draft);
    }

    private void draft(SweepCalls.Draft draft, Call<SweepCalls.Drafted> call) {
        Account account = intake.account(call.caller(), draft.user());
        String queue = intake.queues().chosen(draft.queue()).name();
        String plan = PlanDraft.text(draft);
        String file = account.home() + "/sweeps/" + draft.name() + ".pln";
        List<String> table = run(account, plan, "list", file, queue).lines().toList();
        Integer sweep = draft.start() ? Integer.valueOf(run(account, plan, "start", file, queue)) : null;
        call.send(new SweepCalls.Drafted(
                file, plan, Integer.parseInt(table.get(table.size() - 1)), table.subList(0, table.size() - 1), sweep));
    }

    private String run(Account account, String plan, String... arguments) {
        if (turns.getQueueLength() >= MOST_WAITING) {
            throw new Refusal(Refusal.Code.BUSY, "Many sweeps are being prepared. Try again in a moment.");
        }
        turns.acquireUninterruptibly();
        try {
            Program.Outcome outcome =
                    Program.run(account.running(Scripts.bash(scripts.sweepPage(), arguments)), plan, PATIENCE);
            if (outcome.exit() != 0) {
                throw Refusal.badInput(
                        outcome.wasKilled()
                                ? "scmt sweep was stopped before it answered."
                                : Text.line(outcome.output(), 1000));
            }
            return outcome.output();
        } catch (IOException e) {
            throw Refusal.failed("Cannot run scmt as " + account.name() + ": " + e.getMessage());
        } finally {
            turns.release();
        }
    }
}
