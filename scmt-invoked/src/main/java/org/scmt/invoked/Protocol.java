package org.scmt.invoked;

/** The protocol's fixed numbers. */
public final class Protocol {
    public static final int VERSION = 1;
    public static final int PORT = 7268;
    public static final int TLS_PORT = 7267;
    public static final int WEB_PORT = 7269;
    public static final int WEB_TLS_PORT = 7270;
    public static final int MAX_PACKET_BYTES = 1024 * 1024;

    /** While it works, the server sends a blank line this often, so each side notices the other's death. */
    public static final int PULSE_SECONDS = 5;

    private Protocol() {}
}
