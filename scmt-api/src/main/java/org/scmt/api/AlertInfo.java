package org.scmt.api;

import org.jspecify.annotations.Nullable;

/**
 * A rule that holds on a host, or did.
 *
 * @param detail the values that set it off
 * @param cleared null while it is firing
 */
public record AlertInfo(
        String rule,
        String node,
        String state,
        String message,
        String detail,
        String fired,
        @Nullable String cleared,
        boolean silenced) {}
