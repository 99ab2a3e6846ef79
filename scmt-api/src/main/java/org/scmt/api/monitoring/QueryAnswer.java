package org.scmt.api.monitoring;

/** A node-monitor response. The XML also describes any failure. */
public record QueryAnswer(boolean success, String xml) {
    public static final int MAX_QUERY_BYTES = 64 * 1024;
}
