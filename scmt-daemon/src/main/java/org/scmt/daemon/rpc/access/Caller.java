package org.scmt.daemon.rpc.access;

import org.jspecify.annotations.Nullable;

/**
 * The owner of a request's token.
 *
 * @param account the cluster user that the token belongs to
 */
public record Caller(String name, Role role, @Nullable String account) {}
