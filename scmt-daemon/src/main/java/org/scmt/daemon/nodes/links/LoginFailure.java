package org.scmt.daemon.nodes.links;

/** Why a board has no link, in one sentence that says what to do. */
public final class LoginFailure extends Exception {
    private enum Kind {
        PASSING,
        LASTING,
        UNAPPROVED
    }

    private final String message;
    private final Kind kind;

    private LoginFailure(String message, Kind kind) {
        super(message, null, false, false);
        this.message = message;
        this.kind = kind;
    }

    /** It may well pass by itself, as when a board is still booting. */
    static LoginFailure passing(String message) {
        return new LoginFailure(message, Kind.PASSING);
    }

    static LoginFailure lasting(String message) {
        return new LoginFailure(message, Kind.LASTING);
    }

    static LoginFailure unapproved(String message) {
        return new LoginFailure(message, Kind.UNAPPROVED);
    }

    static LoginFailure noSsh() {
        return passing(
                "SSH does not answer; if that lasts, switch it on in the image (Raspberry Pi OS: the files ssh and userconf.txt on bootfs).");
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

    @Override
    public String getMessage() {
        return message;
    }
}
