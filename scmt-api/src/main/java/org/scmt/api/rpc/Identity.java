package org.scmt.api.rpc;

import org.jspecify.annotations.Nullable;

/** Whose token a request came with, and which cluster it reached. */
public record Identity(
        String cluster, String name, String role, @Nullable String account) {}
