package org.scmt.api.base;

import java.util.regex.Pattern;

/** Makes untrusted text safe to print. */
public final class Text {
    private static final Pattern COLOURS = Pattern.compile("\u001b\\[[0-9;?]*[A-Za-z]");
    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\p{Cf}&&[^\n\t\u200c\u200d]]");

    private Text() {}

    /** Removes colour codes, and replaces other terminal control characters. */
    public static String printable(String text) {
        String plain =
                COLOURS.matcher(text).replaceAll("").replace("\r\n", "\n").replace('\r', '\n');
        return CONTROLS.matcher(plain).replaceAll("?");
    }

    /** One printable line of at most that many characters. */
    public static String line(String text, int limit) {
        String line = printable(text.length() > limit ? text.substring(0, limit - 3) + "..." : text);
        return line.replace('\n', ' ');
    }

    public static String quote(String text) {
        return "'" + line(text, 60) + "'";
    }

    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
