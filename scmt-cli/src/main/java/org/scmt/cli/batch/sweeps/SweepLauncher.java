package org.scmt.cli.batch.sweeps;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.batch.SweepCalls;
import org.scmt.api.batch.SweepInfo;
import org.scmt.cli.base.connection.Connection;
import org.scmt.invoked.Action;
import org.scmt.invoked.Refusal;
import org.scmt.sweep.run.SweepFolder;

/** Registers a sweep with the daemon, and starts its driver as the caller, with only the caller's rights. */
public record SweepLauncher(Connection connection) {
    public SweepInfo begin(PlanFile file, @Nullable String queue, @Nullable String description, @Nullable String mail)
            throws IOException {
        requireMaster();
        Path directory = file.plan().directory().toRealPath();
        if (!Files.isRegularFile(file.path()) || !Files.isWritable(directory)) {
            throw Refusal.badInput("A sweep keeps its results beside its plan, so the plan must be a file in a "
                    + "directory that you may write in.");
        }
        String plan = directory.resolve(file.path().getFileName()).toString();
        int jobs = file.plan().jobs().count();
        SweepInfo sweep = ask(SweepCalls.BEGIN, new SweepCalls.Begin(user(), plan, jobs, queue, description, mail))
                .get(0);
        try {
            createFolder(sweep, file);
            DriverProcess.start(sweep, connection);
        } catch (IOException | Refusal e) {
            ask(SweepCalls.CANCEL, new SweepCalls.Which(sweep.id()));
            throw e;
        }
        return sweep;
    }

    public SweepInfo resume(SweepCalls.Which which) throws IOException {
        requireMaster();
        for (SweepInfo sweep : ask(SweepCalls.SWEEPS, new Arguments.Nothing())) {
            if (sweep.id() == which.id()) {
                requireResumable(sweep);
            }
        }
        SweepInfo sweep = ask(SweepCalls.RESUME, which).get(0);
        DriverProcess.start(sweep, connection);
        return sweep;
    }

    private static void createFolder(SweepInfo sweep, PlanFile file) throws IOException {
        try {
            new SweepFolder(Path.of(sweep.folder())).create(file.text(), file.plan());
        } catch (FileAlreadyExistsException e) {
            throw Refusal.failed(
                    sweep.folder() + " is there already. Run the plan again, which gives it a new number.");
        }
    }

    /** Only the owner may resume, not even an admin: the folder's owner can edit the commands in it. */
    private static void requireResumable(SweepInfo sweep) throws IOException {
        if (!sweep.user().equals(user())) {
            throw Refusal.badInput("Sweep " + sweep.id() + " runs as " + sweep.user() + ". Only they can resume it.");
        }
        Path snapshot = new SweepFolder(Path.of(sweep.folder())).snapshot();
        if (!Files.isReadable(snapshot) || !Files.getOwner(snapshot).getName().equals(user())) {
            throw Refusal.badInput("Sweep " + sweep.id() + " cannot go on, as " + snapshot
                    + " is gone or not yours. Start again with: scmt sweep run PLAN");
        }
    }

    private void requireMaster() {
        if (connection.isRemote()) {
            throw Refusal.badInput("A sweep must start on the master. Log in there, and leave SCMT_HOST unset.");
        }
    }

    private static String user() {
        return System.getProperty("user.name");
    }

    private <A extends Record, I extends Record> List<I> ask(Action<A, I> action, A arguments) {
        List<I> items = new ArrayList<>();
        connection.call(action, arguments, items::add);
        return items;
    }
}
