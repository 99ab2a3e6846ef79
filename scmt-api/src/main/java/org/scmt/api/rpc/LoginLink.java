package org.scmt.api.rpc;

/**
 * A login link for the dashboard.
 *
 * @param path to put after the daemon's address. It works once.
 * @param secure whether the daemon also listens for other machines
 */
public record LoginLink(String path, int minutes, boolean secure) {}
