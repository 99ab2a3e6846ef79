package org.scmt.daemon.nodes.links;

import org.scmt.daemon.base.common.Problem;

/** Why a board has no link, in one sentence that says what to do. */
public final class LoginFailure extends Exception {
    private enum Kind {
        PASSING,
        LASTING,
        UNAPPROVED
    }

    private final transient Problem problem;
    private final Kind kind;

    private LoginFailure(Problem problem, Kind kind) {
        super(problem.sentence(), null, false, false);
        this.problem = problem;
        this.kind = kind;
    }

    /** A temporary failure, as when a board is still booting. */
    static LoginFailure passing(String cause, String fix) {
        return new LoginFailure(new Problem(cause, fix), Kind.PASSING);
    }

    static LoginFailure lasting(String cause, String fix) {
        return new LoginFailure(new Problem(cause, fix), Kind.LASTING);
    }

    static LoginFailure unapproved(String cause, String fix) {
        return new LoginFailure(new Problem(cause, fix), Kind.UNAPPROVED);
    }

    static LoginFailure noSsh() {
        return passing(
                "SSH does not answer",
                "if that lasts, switch it on in the image (Raspberry Pi OS: the files ssh and userconf.txt on bootfs).");
    }

    public boolean needsAdmin() {
        return kind != Kind.PASSING;
    }

    /** Whether a login has failed. A board that waits for approval has not been tried. */
    boolean isFailure() {
        return kind == Kind.LASTING;
    }

    boolean endsWithApproval() {
        return kind == Kind.UNAPPROVED;
    }

    public Problem problem() {
        return problem;
    }

    @Override
    public String getMessage() {
        return problem.sentence();
    }
}
