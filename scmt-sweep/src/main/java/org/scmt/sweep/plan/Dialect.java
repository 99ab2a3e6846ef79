package org.scmt.sweep.plan;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

public enum Dialect {
    /** Clustor, enFuzion and early Nimrod/G. */
    CLASSIC,
    /** Java Nimrod/G. */
    NEW;

    private static final Pattern CLASSIC_STATEMENT = Pattern.compile("(node:|root:)?(execute|substitute)");
    private static final Pattern WORD = Pattern.compile("[^\\s\";\\\\]+");

    /** Classic if a parameter ends in a semicolon or a statement is execute or substitute. */
    static Dialect of(String text) {
        Matcher word = WORD.matcher(text);
        boolean inTask = false;
        boolean first = true;
        int at = 0;
        while (at < text.length()) {
            char next = text.charAt(at);
            if (next == ';' && !inTask) {
                return CLASSIC;
            } else if (next == '#' || text.startsWith("//", at)) {
                at = indexOrEnd(text, "\n", at);
            } else if (text.startsWith("/*", at)) {
                at = indexOrEnd(text, "*/", at + 2) + 2;
            } else if (next == '"') {
                at = afterString(text, at + 1);
            } else if (word.region(at, text.length()).lookingAt()) {
                if (first && CLASSIC_STATEMENT.matcher(word.group()).matches()) {
                    return CLASSIC;
                }
                if (first && word.group().matches("(end)?task")) {
                    inTask = word.group().equals("task");
                }
                first = false;
                at = word.end();
            } else {
                first |= next == '\n';
                at += next == '\\' ? 2 : 1;
            }
        }
        return NEW;
    }

    private static int indexOrEnd(String text, String sought, int from) {
        int found = text.indexOf(sought, from);
        return found < 0 ? text.length() : found;
    }

    private static int afterString(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) != '"' && text.charAt(at) != '\n') {
            at += text.charAt(at) == '\\' ? 2 : 1;
        }
        return text.startsWith("\"", at) ? at + 1 : at;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
