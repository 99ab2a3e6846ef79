package org.scmt.sweep.run;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Scans a command as sh would, to find which kind of quotes its next character is in. */
final class Quoting {
    enum Context {
        BARE,
        SINGLE,
        DOUBLE,
        ARITHMETIC,
        COMMENT
    }

    private record Level(Context context, String closer) {}

    private final Deque<Level> levels = new ArrayDeque<>(List.of(new Level(Context.BARE, "\0")));
    private boolean wordStart = true;
    private boolean claimed;

    Context context() {
        return levels.element().context();
    }

    /** Whether the text so far ends in a backslash or a dollar, which would combine with a following dollar. */
    boolean claimsDollar() {
        return claimed;
    }

    /** Skips a substituted value, which does not affect the quoting. */
    void passValue() {
        wordStart = false;
        claimed = false;
    }

    void pass(String text) {
        for (int at = 0; at < text.length(); ) {
            int length = step(text, at);
            wordStart = (length == 1 && " \t\n;&|(".indexOf(text.charAt(at)) >= 0) || text.startsWith("$(", at);
            at += length;
        }
    }

    /** Returns how many characters it took. */
    private int step(String text, int at) {
        Level level = levels.element();
        Context context = level.context();
        char next = text.charAt(at);
        claimed = false;
        if (text.startsWith(level.closer(), at)) {
            return levels.pop().closer().length();
        } else if (context == Context.SINGLE || context == Context.COMMENT) {
            return 1;
        } else if (next == '\\' || text.startsWith("$$", at)) {
            claimed = at == text.length() - 1;
            return 2;
        } else if (text.startsWith("$((", at)) {
            return open(Context.ARITHMETIC, "))", 3);
        } else if (text.startsWith("$(", at)) {
            return open(Context.BARE, ")", 2);
        } else if (next == '`') {
            return open(Context.BARE, "`", 1);
        } else if (next == '"') {
            return open(Context.DOUBLE, "\"", 1);
        } else if (next == '(' && context != Context.DOUBLE) {
            return open(context, ")", 1);
        } else if (next == '\'' && context == Context.BARE) {
            return open(Context.SINGLE, "'", 1);
        } else if (next == '#' && context == Context.BARE && wordStart) {
            return open(Context.COMMENT, "\n", 1);
        }
        claimed = next == '$' && at == text.length() - 1;
        return 1;
    }

    private int open(Context context, String closer, int length) {
        levels.push(new Level(context, closer));
        return length;
    }
}
