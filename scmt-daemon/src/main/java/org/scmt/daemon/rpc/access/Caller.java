package org.scmt.daemon.rpc.access;

import org.jspecify.annotations.Nullable;

/**
 * Whose token came with a request.
 *
 * @param account the cluster user that it belongs to
 */
public record Caller(String name, Role role, @Nullable String account) {}
