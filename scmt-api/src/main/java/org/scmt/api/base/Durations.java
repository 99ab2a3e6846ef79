package org.scmt.api.base;

import java.time.Duration;
import java.util.regex.Pattern;
import org.scmt.invoked.Refusal;

/** Lengths of time as people write them: 90, 30s, 5m, 1h30m, 7d. */
public final class Durations {
    private static final Pattern PART = Pattern.compile(
            "(?i)([0-9]{1,6})\\s*(seconds?|secs?|s|minutes?|mins?|m|hours?|h|days?|d|weeks?|w|years?|y)\\s*");
    private static final Pattern TYPED = Pattern.compile("(?:" + PART.pattern() + "){1,6}");
    private static final String UNITS = "smhdwy";
    private static final long[] SECONDS = {1, 60, 3600, 86_400, 7 * 86_400, 365 * 86_400};

    private Durations() {}

    public static Duration parse(String text) {
        String typed = text.strip().replaceFirst("^[0-9]+$", "$0s");
        if (!TYPED.matcher(typed).matches()) {
            throw Refusal.badInput(Text.quote(text) + " is not a valid duration. Write one such as 30s, 5m, 2h or 7d.");
        }
        return Duration.ofSeconds(PART.matcher(typed)
                .results()
                .mapToLong(part -> Long.parseLong(part.group(1))
                        * SECONDS[
                                UNITS.indexOf(
                                        Character.toLowerCase(part.group(2).charAt(0)))])
                .sum());
    }

    /** A measured time, in its two largest units, such as 1h59m. */
    public static String roughly(long seconds) {
        return inUnits(seconds, 2);
    }

    /** A time that someone has set, with nothing left out. */
    public static String exactly(long seconds) {
        return inUnits(seconds, UNITS.length());
    }

    private static String inUnits(long seconds, int most) {
        StringBuilder text = new StringBuilder();
        long rest = seconds;
        for (int unit = UNITS.indexOf('d'), used = 0; unit >= 0 && used < most; unit--) {
            if (rest >= SECONDS[unit]) {
                text.append(rest / SECONDS[unit]).append(UNITS.charAt(unit));
                rest %= SECONDS[unit];
            }
            used += text.isEmpty() ? 0 : 1;
        }
        return text.isEmpty() ? "0s" : text.toString();
    }
}
