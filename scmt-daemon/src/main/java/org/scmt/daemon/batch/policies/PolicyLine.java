package org.scmt.daemon.batch.policies;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.Month;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.scmt.api.base.Text;
import org.scmt.invoked.Refusal;

/** Reads the words of one policy line from left to right. Each method's error says what it expected. */
final class PolicyLine {
    private static final Pattern WORD = Pattern.compile("\"[^\"]*\"|\\S+");
    private static final Pattern NUMBER = Pattern.compile("[0-9]{1,12}(\\.[0-9]{0,9})?|\\.[0-9]{1,9}");
    private static final String CLOCK = "([01]?[0-9]|2[0-3]|24(?=:00)):([0-5][0-9])";
    private static final Pattern TIMES = Pattern.compile(CLOCK + "-" + CLOCK);
    private static final Pattern SPAN = Pattern.compile("([0-9]{1,4}):([0-5]?[0-9]):([0-5]?[0-9])");
    private static final Pattern DATE = Pattern.compile("([0-9]{4})[/-](\\w{1,9})[/-]([0-9]{1,2})");

    private final String place;
    private final Deque<MatchResult> words;
    private final int length;
    private int column;

    /** The place is FILE:LINE. */
    PolicyLine(String place, String line) {
        this.place = place;
        this.length = line.length();
        this.words = WORD.matcher(line)
                .results()
                .takeWhile(word -> !word.group().startsWith("#"))
                .collect(Collectors.toCollection(ArrayDeque::new));
    }

    boolean isEmpty() {
        return words.isEmpty();
    }

    String place() {
        return place;
    }

    Refusal fault(String complaint) {
        return Refusal.badInput(place + ":" + (column + 1) + ": " + complaint);
    }

    /** The function returns empty for an invalid word. */
    private <T> T take(String expected, Function<String, Optional<T>> meaning) {
        MatchResult word = words.poll();
        column = word == null ? length : word.start();
        return Optional.ofNullable(word)
                .map(MatchResult::group)
                .flatMap(meaning)
                .orElseThrow(() -> fault("expected " + expected + ", not "
                        + (word == null ? "the end of the line" : Text.quote(word.group())) + "."));
    }

    String name() {
        return take("a directive", word -> Optional.of(word.toLowerCase(Locale.ROOT)));
    }

    String oneOf(String... choices) {
        return take(
                String.join(" or ", choices),
                word -> Arrays.stream(choices).filter(word::equalsIgnoreCase).findAny());
    }

    boolean skip(String keyword) {
        return !words.isEmpty() && words.element().group().equalsIgnoreCase(keyword) && words.poll() != null;
    }

    double number() {
        return take("a number such as 1.5", word -> matched(NUMBER, word).map(all -> Double.valueOf(word)));
    }

    int whole(int least, int most) {
        return take(
                "a whole number from " + least + " to " + most,
                word -> Optional.of(NumberUtils.toInt(word, least - 1))
                        .filter(number -> number >= least && number <= most));
    }

    String path() {
        return take(
                "an absolute path, such as \"/var/tmp\"",
                word -> Optional.of(word.replaceFirst("^\"(.*)\"$", "$1"))
                        .filter(path -> path.matches("/[^\"\\p{Cc}]{0,999}")));
    }

    void anything() {
        take("a device", Optional::of);
    }

    Duration span() {
        MatchResult span = take("a length of time as HH:MM:SS", word -> matched(SPAN, word));
        return hoursAndMinutes(span, 1).plusSeconds(Long.parseLong(span.group(3)));
    }

    /** What follows "on" or "off". Without days it is every day, and without a time the whole day. */
    TimeWindow window() {
        String kind = oneOf("day", "date", "time");
        if (kind.equals("date")) {
            return new TimeWindow.Day(take(
                    "a date such as 2030/Dec/24", word -> matched(DATE, word).flatMap(PolicyLine::date)));
        }
        Set<DayOfWeek> days = kind.equals("day")
                ? take("days such as Mon-Fri or Sat,Sun", PolicyLine::days)
                : EnumSet.allOf(DayOfWeek.class);
        if (kind.equals("day") && !skip("time")) {
            return new TimeWindow.Weekly(days, Duration.ZERO, Duration.ofDays(1));
        }
        MatchResult times = take("times such as 9:00-17:00", word -> matched(TIMES, word));
        return new TimeWindow.Weekly(days, hoursAndMinutes(times, 1), hoursAndMinutes(times, 3));
    }

    void end() {
        if (!words.isEmpty()) {
            take("the end of the line", word -> Optional.empty());
        }
    }

    private static Optional<Set<DayOfWeek>> days(String word) {
        Set<DayOfWeek> days = EnumSet.noneOf(DayOfWeek.class);
        for (String range : word.split(",", -1)) {
            String[] ends = range.split("-", 2);
            Optional<DayOfWeek> first = named(DayOfWeek.values(), ends[0]);
            Optional<DayOfWeek> last = named(DayOfWeek.values(), ends[ends.length - 1]);
            if (first.isEmpty() || last.isEmpty()) {
                return Optional.empty();
            }
            Stream.iterate(first.get(), day -> day != last.get(), day -> day.plus(1))
                    .forEach(days::add);
            days.add(last.get());
        }
        return Optional.of(days);
    }

    private static Optional<LocalDate> date(MatchResult date) {
        int month = named(Month.values(), date.group(2)).map(Month::getValue).orElse(NumberUtils.toInt(date.group(2)));
        try {
            return Optional.of(LocalDate.of(Integer.parseInt(date.group(1)), month, Integer.parseInt(date.group(3))));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    private static <E extends Enum<E>> Optional<E> named(E[] choices, String start) {
        return Arrays.stream(choices)
                .filter(choice -> start.length() >= 3 && choice.name().startsWith(start.toUpperCase(Locale.ROOT)))
                .findAny();
    }

    private static Duration hoursAndMinutes(MatchResult time, int group) {
        return Duration.ofHours(Long.parseLong(time.group(group))).plusMinutes(Long.parseLong(time.group(group + 1)));
    }

    private static Optional<MatchResult> matched(Pattern pattern, String word) {
        return Optional.of(pattern.matcher(word)).filter(Matcher::matches).map(Matcher::toMatchResult);
    }
}
