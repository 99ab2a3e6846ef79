package org.scmt.api.rpc;

import org.jspecify.annotations.Nullable;

/** The token itself is included only in the answer that created it. */
public record TokenInfo(
        String name, String role, String created, @Nullable String token) {}
