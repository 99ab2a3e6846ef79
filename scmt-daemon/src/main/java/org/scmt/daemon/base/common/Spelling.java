package org.scmt.daemon.base.common;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.scmt.api.base.Text;

public final class Spelling {
    private Spelling() {}

    /** Returns a sentence that suggests the closest known word, or lists all words if none is close. */
    public static String suggest(String word, Collection<String> known) {
        return nearest(word, known)
                .map(near -> "Did you mean " + near + "?")
                .orElse(
                        known.isEmpty()
                                ? "There are none."
                                : "Known: " + Text.line(String.join(", ", new TreeSet<>(known)), 400) + ".");
    }

    public static Optional<String> nearest(String word, Collection<String> known) {
        String typed = Text.line(word, 100).toLowerCase(Locale.ROOT);
        Function<String, Integer> distance = other -> other.endsWith("." + typed)
                ? 1
                : LevenshteinDistance.getDefaultInstance().apply(typed, other);
        return known.stream()
                .sorted()
                .min(Comparator.comparing(distance))
                .filter(near -> distance.apply(near) <= Math.max(2, typed.length() / 3));
    }

    /** Normalizes a key: letter case is ignored, and an underscore equals a hyphen. */
    public static String key(String typed) {
        return typed.strip().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
