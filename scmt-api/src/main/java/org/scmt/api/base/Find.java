package org.scmt.api.base;

import org.jspecify.annotations.Nullable;

/**
 * Asks for one page of a long list.
 *
 * @param search words that an item must all have, in any letter case
 * @param mine only the caller's own
 * @param limit 0 for the maximum
 */
public record Find(@Nullable String search, boolean mine, int skip, int limit) {
    public static final int MAX_LIMIT = 1000;
}
