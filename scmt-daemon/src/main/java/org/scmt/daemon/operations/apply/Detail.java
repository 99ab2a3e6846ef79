package org.scmt.daemon.operations.apply;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Text;

/**
 * One property of a thing, for comparing and showing it.
 *
 * @param shown null for a value that is secret or long
 */
record Detail(Object value, @Nullable String shown) {
    static Detail of(Object value) {
        return new Detail(value, value.toString().isEmpty() ? "\"\"" : Text.line(value.toString(), 200));
    }

    static Detail hidden(Object value) {
        return new Detail(value, null);
    }

    /** Returns a phrase for each property that differs. A property that is absent has its default. */
    static List<String> differences(Map<String, Detail> before, Map<String, Detail> after) {
        return Stream.concat(after.keySet().stream(), before.keySet().stream())
                .distinct()
                .filter(name -> !Objects.equals(before.get(name), after.get(name)))
                .map(name -> {
                    String old = shown(before.get(name));
                    String now = shown(after.get(name));
                    return name + (old == null || now == null ? " changes" : " " + old + " -> " + now);
                })
                .toList();
    }

    private static @Nullable String shown(@Nullable Detail detail) {
        return detail == null ? "default" : detail.shown;
    }

    static List<String> listed(Map<String, Detail> details) {
        return details.entrySet().stream()
                .map(detail -> detail.getKey() + (detail.getValue().shown == null ? "" : " " + detail.getValue().shown))
                .toList();
    }
}
