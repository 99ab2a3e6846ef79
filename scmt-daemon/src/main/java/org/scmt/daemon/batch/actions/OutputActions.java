package org.scmt.daemon.batch.actions;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import org.apache.commons.lang3.ArrayUtils;
import org.scmt.api.base.Piece;
import org.scmt.api.base.Text;
import org.scmt.api.batch.JobCalls;
import org.scmt.daemon.base.common.Poll;
import org.scmt.daemon.batch.jobs.JobState;
import org.scmt.daemon.batch.jobs.Jobs;
import org.scmt.daemon.batch.jobs.Outputs;
import org.scmt.daemon.batch.submission.SubmissionValidator;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.Router;

/** Handles requests for a job's output. */
public record OutputActions(Jobs jobs, Outputs outputs) {
    private static final int PIECE = 64 * 1024;
    private static final Duration POLL_PAUSE = Duration.ofMillis(150);

    public void addTo(Router router) {
        router.add(JobCalls.OUTPUT, Role.USER, this::output);
        router.add(JobCalls.TAIL, Role.USER, this::tail);
    }

    private void output(JobCalls.Output request, Call<Piece> call) {
        requireOwn(request.id(), call);
        long offset = 0;
        for (Poll poll = Poll.every(POLL_PAUSE, call::isOpen); poll.next(); ) {
            JobState state = jobs.get(request.id()).run().state();
            byte[] bytes = outputs.read(request.id(), offset, PIECE);
            offset += bytes.length;
            boolean last = bytes.length < PIECE && (state.isOver() || !request.follow());
            if (bytes.length > 0) {
                call.send(new Piece(Base64.getEncoder().encodeToString(bytes)));
            }
            if (last) {
                return;
            }
            if (bytes.length == PIECE) {
                poll.skipPause();
            }
        }
    }

    private void tail(JobCalls.Which which, Call<JobCalls.Tail> call) {
        requireOwn(which.id(), call);
        long start = Math.max(0, outputs.size(which.id()) - PIECE);
        byte[] bytes = outputs.read(which.id(), start, PIECE);
        // Skip a partial first line, which could be mistaken for a whole one.
        int skipped = start == 0 ? 0 : ArrayUtils.indexOf(Arrays.copyOf(bytes, PIECE / 2), (byte) '\n') + 1;
        call.send(new JobCalls.Tail(
                Text.printable(new String(bytes, skipped, bytes.length - skipped, UTF_8)),
                start + skipped,
                start + bytes.length));
    }

    private void requireOwn(int id, Call<?> call) {
        SubmissionValidator.requireOwner(call.caller(), jobs.get(id).info(), "Job " + id);
    }
}
