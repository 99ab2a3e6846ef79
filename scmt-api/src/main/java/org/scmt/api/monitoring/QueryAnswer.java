package org.scmt.api.monitoring;

/** A node-monitor response, which tells of a failure too. */
public record QueryAnswer(boolean success, String xml) {
    public static final int MAX_QUERY_BYTES = 64 * 1024;
}
