package org.scmt.daemon.federation;

import java.lang.reflect.Method;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Checks that a record from another daemon is complete, and that its text is safe to print on a terminal. */
final class RecordValidator {
    private static final int MAX_TEXT = 4000;
    private static final int MAX_ELEMENTS = 500;

    private static final Set<String> PROSE = Set.of("error", "message", "detail");
    private static final Set<String> TIMES = Set.of("seen", "time", "fired", "cleared");

    private record Part(Method getter, boolean optional) {}

    private static final Map<Class<?>, List<Part>> PARTS = new ConcurrentHashMap<>();

    private RecordValidator() {}

    static boolean holdsFor(@Nullable Object value) {
        if (value instanceof String text) {
            return text.length() <= MAX_TEXT && text.chars().noneMatch(Character::isISOControl);
        }
        if (value instanceof Collection<?> all) {
            return all.size() <= MAX_ELEMENTS && all.stream().allMatch(RecordValidator::holdsFor);
        }
        if (value instanceof Map<?, ?> map) {
            return holdsFor(map.keySet()) && holdsFor(map.values());
        }
        return value instanceof Record whole
                ? partsOf(whole).stream().allMatch(part -> holdsFor(whole, part))
                : value != null;
    }

    private static boolean holdsFor(Record whole, Part part) {
        try {
            Object value = part.getter().invoke(whole);
            if (value instanceof String text && TIMES.contains(part.getter().getName())) {
                Instant unused = Instant.parse(text);
            }
            if (value instanceof String text && PROSE.contains(part.getter().getName())) {
                return holdsFor(StringUtils.replaceChars(text, "\t\n", "  "));
            }
            return (value == null && part.optional()) || holdsFor(value);
        } catch (DateTimeParseException e) {
            return false;
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    private static List<Part> partsOf(Record whole) {
        return PARTS.computeIfAbsent(
                whole.getClass(),
                type -> Arrays.stream(type.getRecordComponents())
                        .map(part -> new Part(
                                part.getAccessor(), part.getAnnotatedType().isAnnotationPresent(Nullable.class)))
                        .toList());
    }
}
