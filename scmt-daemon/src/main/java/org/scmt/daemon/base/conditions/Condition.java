package org.scmt.daemon.base.conditions;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;
import org.scmt.api.base.Text;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.invoked.Refusal;

/** Tests that must all hold, with "and" or a comma between. */
public record Condition(String text, List<Clause> tests) {
    private static final int MAX_LENGTH = 500;
    private static final Pattern TEST =
            Pattern.compile("([a-z][\\w.-]*)\\s*(!=|<=|>=|==|=|<|>)\\s*([^<>=!\\s][^<>=!]*)");
    private static final Pattern NUMBER =
            Pattern.compile("(-?[0-9]+(?:\\.[0-9]+)?)\\s*(?:([kmgt])(i?)b?(?:/s)?|b(?:/s)?|%|°?c)?");

    /** UNKNOWN means that the host sends no samples, so its metric may or may not have changed. */
    public enum Verdict {
        NO,
        UNKNOWN,
        YES
    }

    public sealed interface Clause {
        String key();

        Verdict on(HostMetrics host);

        String shown(HostMetrics host);
    }

    private record OfWord(String key, Field field, boolean equal, String word) implements Clause {
        @Override
        public Verdict on(HostMetrics host) {
            boolean matches = field.of(host).stream()
                    .anyMatch(value -> FilenameUtils.wildcardMatch(value, word, IOCase.INSENSITIVE));
            return matches == equal ? Verdict.YES : Verdict.NO;
        }

        @Override
        public String shown(HostMetrics host) {
            return String.join(",", field.of(host));
        }
    }

    private record OfNumber(String key, Comparison comparison, double limit) implements Clause {
        @Override
        public Verdict on(HostMetrics host) {
            OptionalDouble value = Field.number(key, host);
            if (value.isEmpty()) {
                return host.time() == null ? Verdict.UNKNOWN : Verdict.NO;
            }
            return comparison.accepts(Double.compare(value.getAsDouble() + 0.0, limit + 0.0))
                    ? Verdict.YES
                    : Verdict.NO;
        }

        @Override
        public String shown(HostMetrics host) {
            return BigDecimal.valueOf(Field.number(key, host).orElse(0))
                    .stripTrailingZeros()
                    .toPlainString();
        }
    }

    public static Condition parse(String text) {
        String plain = text.strip().toLowerCase(Locale.ROOT);
        if (text.length() > MAX_LENGTH) {
            throw Refusal.badInput("A condition has at most " + MAX_LENGTH + " characters.");
        }
        Stream<String> tests = Arrays.stream(plain.split("\\s+and\\s+|\\s*(,|&&)\\s*", -1));
        return new Condition(text.strip(), tests.map(Condition::test).toList());
    }

    private static Clause test(String text) {
        Matcher test = TEST.matcher(text);
        if (!test.matches()) {
            throw Refusal.badInput(Text.quote(text)
                    + " is not a valid condition. Write one such as 'temp>70' or 'health=up and load<1', in quotes.");
        }
        String key = test.group(1).replace('-', '_').replace('.', '_');
        Comparison comparison = Comparison.ofSign(test.group(2));
        Field field = Field.named(key).orElse(null);
        if (field == null) {
            return new OfNumber(key, comparison, number(key, test.group(3)));
        }
        if (comparison != Comparison.EQ && comparison != Comparison.NE) {
            throw Refusal.badInput(key + " is a word, so it takes = or != only.");
        }
        field.requirePossible(test.group(3));
        return new OfWord(key, field, comparison == Comparison.EQ, test.group(3));
    }

    private static double number(String key, String text) {
        Matcher number = NUMBER.matcher(text);
        if (!number.matches()) {
            List<String> fields = Arrays.stream(Field.values())
                    .map(field -> Spelling.key(field.name()))
                    .toList();
            Optional<String> near = Spelling.nearest(key, fields);
            throw Refusal.badInput(key + " is compared with a number such as 70 or 1.5G, not " + Text.quote(text) + "."
                    + near.filter(word -> Field.numbers().noneMatch(key::equals))
                            .map(word -> " Did you mean " + word + "?")
                            .orElse(""));
        }
        int power = number.group(2) == null ? 0 : 1 + "kmgt".indexOf(number.group(2));
        return Double.parseDouble(number.group(1)) * Math.pow("i".equals(number.group(3)) ? 1024 : 1000, power);
    }

    public Verdict on(HostMetrics host) {
        return tests.stream()
                .map(test -> test.on(host))
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }

    /** The host's value for the first test, as in "temp is 81.5". */
    public String evidence(HostMetrics host) {
        return tests.get(0).key() + " is " + tests.get(0).shown(host);
    }

    /** Returns a warning if a test names a metric that is not built in and that no host reports. */
    public Optional<String> likelyMistake(List<HostMetrics> hosts) {
        Set<String> known = Stream.concat(
                        Field.numbers(), hosts.stream().flatMap(host -> host.metrics().keySet().stream()))
                .collect(Collectors.toSet());
        return tests.stream()
                .filter(test -> test instanceof OfNumber && !known.contains(test.key()))
                .findFirst()
                .map(test ->
                        "No host has a metric " + Text.quote(test.key()) + ". " + Spelling.suggest(test.key(), known));
    }
}
