package org.scmt.daemon.batch.slurm;

import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;
import org.scmt.api.base.Durations;
import org.scmt.api.base.Text;
import org.scmt.invoked.Refusal;

/** Times and sizes as sbatch takes them, and as people write them. */
public final class SlurmUnits {
    private static final Pattern CLOCK =
            Pattern.compile("(?:([0-9]{1,3})-)?([0-9]{1,6})(?::([0-9]{1,6}))?(?::([0-9]{1,6}))?");
    private static final Pattern SIZE = Pattern.compile("(?i)([0-9]{1,9}(?:\\.[0-9]{1,3})?)\\s*(?:([kmgt])i?b?)?");
    private static final Duration LONGEST = Duration.ofDays(365);

    private SlurmUnits() {}

    /** A bare number is minutes. Zero stands for no limit. */
    public static Duration time(String typed) {
        String text = typed.strip();
        if (text.matches("(?i)off|none|unlimited|infinite")) {
            return Duration.ZERO;
        }
        Duration time = clock(text).orElseGet(() -> Durations.parse(text));
        if (time.compareTo(LONGEST) > 0) {
            throw Refusal.badInput("A time limit is at most a year, not " + Text.quote(typed) + ".");
        }
        return time;
    }

    static Optional<Duration> clock(String text) {
        Matcher clock = CLOCK.matcher(text);
        if (!clock.matches()) {
            return Optional.empty();
        }
        boolean hoursFirst = clock.group(1) != null || clock.group(4) != null;
        long first = NumberUtils.toLong(clock.group(2)) * 60 + NumberUtils.toLong(clock.group(3));
        return Optional.of(Duration.ofDays(NumberUtils.toLong(clock.group(1)))
                .plusSeconds(hoursFirst ? first * 60 + NumberUtils.toLong(clock.group(4)) : first));
    }

    /** Slurm counts in whole minutes. */
    static long minutes(Duration time) {
        return (time.toSeconds() + 59) / 60;
    }

    /** Exactly, in the largest unit that divides it. */
    public static String inWords(Duration time) {
        long seconds = time.toSeconds();
        return seconds % 3600 == 0
                ? Text.count(seconds / 3600, "hour")
                : seconds % 60 == 0 ? Text.count(seconds / 60, "minute") : Text.count(seconds, "second");
    }

    /** A bare number is MiB. */
    public static int mebibytes(String typed) {
        Matcher size = SIZE.matcher(typed.strip());
        if (!size.matches()) {
            throw Refusal.badInput(Text.quote(typed) + " is not a valid memory size. Write one such as 500M or 2G.");
        }
        int power = size.group(2) == null ? 0 : "kmgt".indexOf(size.group(2).toLowerCase(Locale.ROOT)) - 1;
        return (int) Math.min(1e9, Math.ceil(Double.parseDouble(size.group(1)) * Math.pow(1024, power)));
    }
}
