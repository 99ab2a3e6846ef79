package org.scmt.daemon.batch.actions;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.scmt.api.base.Note;
import org.scmt.api.base.Program;
import org.scmt.api.base.Text;
import org.scmt.api.batch.SweepCalls;
import org.scmt.daemon.batch.jobs.SubmissionInfo;
import org.scmt.daemon.batch.jobs.Sweep;
import org.scmt.daemon.batch.jobs.Sweeps;
import org.scmt.daemon.batch.submission.PlanDraft;
import org.scmt.daemon.batch.submission.SubmissionValidator;
import org.scmt.daemon.master.users.Account;
import org.scmt.daemon.remote.shell.Scripts;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Json;
import org.scmt.invoked.Refusal;

/** Handles the dashboard's requests for a sweep's files and driver. Runs the CLI as the user, with no other rights. */
public record SweepPageActions(SubmissionValidator validator, Sweeps sweeps, Scripts scripts) {
    private static final Duration TIMEOUT = Duration.ofMinutes(3);
    private static final int MOST_WAITING = 12;

    /** Each call starts a Java process, and a whole class of students may click at once. */
    private static final Semaphore TURNS = new Semaphore(2, true);

    public void addTo(Router router) {
        router.add(SweepCalls.DRAFT, Role.USER, this::draft);
        router.add(SweepCalls.FAILED_JOBS, Role.USER, this::failedJobs);
        router.add(SweepCalls.CONTINUE, Role.USER, this::resume);
    }

    private void draft(SweepCalls.Draft draft, Call<SweepCalls.Drafted> call) {
        Account account = validator.account(call.caller(), draft.user());
        String queue = validator.queues().chosen(draft.queue()).name();
        String plan = PlanDraft.text(draft);
        String file = account.home() + "/sweeps/" + draft.name() + ".pln";
        List<String> table = run(account, plan, "list", file, queue).lines().toList();
        Integer sweep = draft.start() ? Integer.valueOf(run(account, plan, "start", file, queue)) : null;
        call.send(new SweepCalls.Drafted(
                file, plan, Integer.parseInt(table.get(table.size() - 1)), table.subList(0, table.size() - 1), sweep));
    }

    private void failedJobs(SweepCalls.Failures request, Call<SweepCalls.FailedJob> call) {
        Account owner = userOf(request.id(), call);
        String json = run(owner, "", "failed", Integer.toString(request.id()), Integer.toString(request.after()));
        try {
            Json.CODEC.listOfFrom(SweepCalls.FailedJob.class, json).forEach(call::send);
        } catch (IOException e) {
            throw Refusal.failed("scmt sweep failed has printed no list: " + Text.line(json, 200));
        }
    }

    private void resume(SweepCalls.Which which, Call<Note> call) {
        run(userOf(which.id(), call), "", "resume", Integer.toString(which.id()));
        call.send(new Note("Sweep " + which.id() + " goes on with its unfinished and failed jobs."));
    }

    public void resumeAsItsUser(Sweep sweep) {
        run(validator.accountNamed(sweep.info().user()), "", "resume", Integer.toString(sweep.id()));
    }

    private Account userOf(int id, Call<?> call) {
        SubmissionInfo info = sweeps.get(id).info();
        SubmissionValidator.requireOwner(call.caller(), info, "Sweep " + id);
        return validator.account(call.caller(), info.user());
    }

    private String run(Account account, String plan, String... arguments) {
        if (TURNS.getQueueLength() >= MOST_WAITING) {
            throw new Refusal(Refusal.Code.BUSY, "Too many sweep requests are running. Try again in a moment.");
        }
        TURNS.acquireUninterruptibly();
        try {
            Program.Outcome outcome =
                    Program.run(account.running(Scripts.bash(scripts.sweepPage(), arguments)), plan, TIMEOUT);
            if (outcome.exit() != 0) {
                throw Refusal.badInput(
                        outcome.wasKilled()
                                ? "scmt sweep was stopped before it answered."
                                : Text.line(outcome.output().replaceFirst("^scmt: ", ""), 1000));
            }
            return outcome.output();
        } catch (IOException e) {
            throw Refusal.failed("Cannot run scmt as " + account.name() + ": " + e.getMessage());
        } finally {
            TURNS.release();
        }
    }
}
