package org.scmt.daemon.actions;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import org.apache.commons.lang3.ArrayUtils;
import org.scmt.api.Actions;
import org.scmt.api.JobCalls;
import org.scmt.api.Text;
import org.scmt.daemon.access.Role;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.jobs.Jobs;
import org.scmt.daemon.jobs.Outputs;
import org.scmt.daemon.jobs.State;

/** Reading what a job has printed. */
public record OutputActions(Jobs jobs, Outputs outputs) {
    private static final int PIECE = 64 * 1024;
    private static final Duration GLANCE = Duration.ofMillis(150);

    public void addTo(Router router) {
        router.add(JobCalls.OUTPUT, Role.USER, this::output);
        router.add(JobCalls.TAIL, Role.USER, this::tail);
    }

    private void output(JobCalls.Output request, Call<Actions.Piece> call) {
        requireOwn(request.id(), call);
        for (long offset = 0; call.isOpen(); ) {
            State state = jobs.get(request.id()).run().state();
            byte[] bytes = outputs.read(request.id(), offset, PIECE);
            offset += bytes.length;
            boolean last = bytes.length < PIECE && (state.isOver() || !request.follow());
            if (bytes.length > 0) {
                call.send(new Actions.Piece(Base64.getEncoder().encodeToString(bytes)));
            }
            if (last) {
                return;
            }
            Timers.sleep(bytes.length < PIECE ? GLANCE : Duration.ZERO);
        }
    }

    private void tail(JobCalls.Which which, Call<JobCalls.Tail> call) {
        requireOwn(which.id(), call);
        long start = Math.max(0, outputs.size(which.id()) - PIECE);
        byte[] bytes = outputs.read(which.id(), start, PIECE);
        // Half a line could be taken for a whole one.
        int skipped = start == 0 ? 0 : ArrayUtils.indexOf(Arrays.copyOf(bytes, PIECE / 2), (byte) '\n') + 1;
        call.send(new JobCalls.Tail(
                Text.printable(new String(bytes, skipped, bytes.length - skipped, UTF_8)),
                start + skipped,
                start + bytes.length));
    }

    private void requireOwn(int id, Call<?> call) {
        Intake.requireOwner(call.caller(), jobs.get(id).ticket(), "Job " + id);
    }
}
