package org.scmt.api;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** SSH carries a command as one string, which the host's shell parses again. This is the only place that quotes. */
public final class ShellWords {
    private ShellWords() {}

    public static String quote(List<String> words) {
        return words.stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(joining(" "));
    }
}
