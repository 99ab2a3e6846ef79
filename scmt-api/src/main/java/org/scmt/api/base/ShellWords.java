package org.scmt.api.base;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.Base64;
import java.util.List;

/** SSH carries a command as one string, which the host's shell parses again. This is the only place that quotes. */
public final class ShellWords {
    private ShellWords() {}

    public static String quote(List<String> words) {
        return words.stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(joining(" "));
    }

    /** Rewrites a command for any login shell. In csh and fish, some characters are special even in quotes.
     * Its output starts with a line break, as a login script may have left a line open. */
    public static List<String> forAnyShell(List<String> words) {
        String encoded = Base64.getEncoder().encodeToString(quote(words).getBytes(UTF_8));
        return List.of("sh", "-c", "echo; eval \"$(echo " + encoded + " | base64 -d)\"");
    }
}
