package org.scmt.invoked;

/** A client's packet. */
@SuppressWarnings("ArrayRecordComponent") // Passed on once, and never compared.
public record Request(int version, String token, String action, Object arguments, byte[] attachment) {
    public Request(int version, String token, String action, Object arguments) {
        this(version, token, action, arguments, new byte[0]);
    }

    /** Leaves out the token and the arguments, which may be secret. */
    @Override
    public String toString() {
        return "Request[" + action + "]";
    }
}
