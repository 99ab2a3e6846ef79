package org.scmt.daemon.rpc.router;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Find;
import org.scmt.daemon.base.common.Bounds;
import org.scmt.daemon.rpc.access.Caller;
import org.scmt.daemon.rpc.access.Role;

/** Picks the page of a list that a caller has asked for. */
public record ListSearch(Find request, Caller caller) {
    private static final int MAX_LENGTH = 200;

    public ListSearch {
        Bounds.check("The number to skip", request.skip(), 0, Integer.MAX_VALUE);
        Bounds.check("The limit", request.limit(), 0, Find.MAX_LIMIT);
        Bounds.check("The length of a search", StringUtils.length(request.search()), 0, MAX_LENGTH);
    }

    /** Returns the account to filter by, or empty for all accounts. An admin's own work belongs to root. */
    public String user() {
        return request.mine()
                ? Objects.requireNonNullElse(caller.account(), caller.role() == Role.ADMIN ? "root" : "-")
                : "";
    }

    public boolean wantsWorkOf(String account) {
        return !request.mine() || user().equals(account);
    }

    /** An item's text must contain only what the caller may see. Otherwise a search would reveal the rest. */
    public <T> Stream<T> page(Stream<T> items, Function<T, String> textOf) {
        List<String> words =
                List.of(StringUtils.split(Objects.toString(request.search(), "").toLowerCase(Locale.ROOT)));
        return items.filter(item -> words.isEmpty()
                        || words.stream().allMatch(textOf.apply(item).toLowerCase(Locale.ROOT)::contains))
                .skip(request.skip())
                .limit(request.limit() == 0 ? Find.MAX_LIMIT : request.limit());
    }

    public static String text(@Nullable Object... fields) {
        return StringUtils.join(fields, ' ');
    }
}
