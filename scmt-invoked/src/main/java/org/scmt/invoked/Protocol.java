package org.scmt.invoked;

/** The protocol's fixed numbers. */
public final class Protocol {
    public static final int VERSION = 1;
    public static final int PORT = 7268;
    public static final int TLS_PORT = 7267;
    public static final int WEB_PORT = 7269;
    public static final int WEB_TLS_PORT = 7270;
    public static final int MAX_PACKET_BYTES = 1024 * 1024;

    /** The server sends a blank keep-alive line this often while it works, so each side detects a dead peer. */
    public static final int PULSE_SECONDS = 5;

    private Protocol() {}
}
