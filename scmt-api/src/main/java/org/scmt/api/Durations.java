package org.scmt.api;

import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.scmt.invoked.Refusal;

/** Lengths of time as people write them: 90, 30s, 5m, 2h, 7d. */
public final class Durations {
    private static final Pattern TYPED = Pattern.compile(
            "(?i)([0-9]{1,6})\\s*(|s|secs?|seconds?|m|mins?|minutes?|h|hours?|d|days?|w|weeks?|y|years?)");
    private static final String UNITS = "smhdwy";
    private static final long[] SECONDS = {1, 60, 3600, 86_400, 7 * 86_400, 365 * 86_400};

    private Durations() {}

    public static Duration parse(String text) {
        Matcher typed = TYPED.matcher(text.strip());
        if (!typed.matches()) {
            throw Refusal.badInput(Text.quote(text) + " is no length of time. Write one such as 30s, 5m, 2h or 7d.");
        }
        int unit = UNITS.indexOf((typed.group(2) + "s").toLowerCase(Locale.ROOT).charAt(0));
        return Duration.ofSeconds(Long.parseLong(typed.group(1)) * SECONDS[unit]);
    }

    /** In the largest unit up to days of which there are two, rounded down. */
    public static String roughly(long seconds) {
        int unit = UNITS.indexOf('d');
        while (unit > 0 && seconds < 2 * SECONDS[unit]) {
            unit--;
        }
        return seconds / SECONDS[unit] + UNITS.substring(unit, unit + 1);
    }
}
