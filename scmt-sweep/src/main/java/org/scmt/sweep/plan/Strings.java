package org.scmt.sweep.plan;

import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;

/** Reads double-quoted strings with C's escapes. */
final class Strings {
    private static final String ESCAPES = "abfnrtv\\\"'?$\n";
    private static final String MEANINGS = "\007\b\f\n\r\t\013\\\"'?$ ";
    private static final Pattern CODE = Pattern.compile("[0-7]{1,3}|x\\p{XDigit}{1,2}|u\\p{XDigit}{4}");

    private Strings() {}

    static String read(Cursor cursor) {
        StringBuilder text = new StringBuilder();
        read(cursor, text, () -> false);
        return text.toString();
    }

    /** Before each character, intercepted may consume input itself, and returns whether it did. */
    static void read(Cursor cursor, StringBuilder text, BooleanSupplier intercepted) {
        int start = cursor.position();
        if (!cursor.take("\"")) {
            throw cursor.expected("text in double quotes");
        }
        while (!cursor.take("\"")) {
            if (cursor.peek() == '\n') {
                throw cursor.fault(start, "expected a \" to close this string");
            }
            if (!intercepted.getAsBoolean()) {
                text.append(cursor.take("\\") ? escape(cursor) : cursor.next());
            }
        }
    }

    private static char escape(Cursor cursor) {
        int start = cursor.position() - 1;
        if (ESCAPES.indexOf(cursor.peek()) >= 0) {
            return MEANINGS.charAt(ESCAPES.indexOf(cursor.next()));
        }
        String code = cursor.ahead(CODE);
        if (code.isEmpty()) {
            throw cursor.fault(start, "expected an escape such as \\n or \\\"; a backslash itself is \\\\");
        }
        cursor.take(code);
        int value = code.charAt(0) <= '7' ? Integer.parseInt(code, 8) : Integer.parseInt(code.substring(1), 16);
        if (value == 0 || Character.isSurrogate((char) value)) {
            throw cursor.fault(start, "expected a character that a command or a file name can hold");
        }
        return (char) value;
    }
}
