package org.scmt.sweep.plan;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/** Reads the part of a parameter that gives its values. */
final class DomainParser {
    private static final Set<String> KEYWORDS = Set.of("default", "parameter", "task");
    private static final Pattern BARE = Pattern.compile("[\\p{L}\\p{N}_./<>&?-]+");
    private static final Pattern BARE_CLASSIC = Pattern.compile("[\\p{L}\\p{N}_./<>&?+:=@%*~\\[\\]-]+");

    private final Cursor cursor;
    private int valueStart;

    DomainParser(Cursor cursor) {
        this.cursor = cursor;
    }

    /** Only a classic parameter goes on past the end of its line. */
    void skip() {
        if (cursor.isClassic()) {
            cursor.skipLines();
        } else {
            cursor.skipBlanks();
        }
    }

    /** The cursor stays if the next word is another. */
    boolean keyword(String word) {
        int start = cursor.position();
        skip();
        boolean found = cursor.takeWord(word);
        if (!found) {
            cursor.moveTo(start);
        }
        return found;
    }

    Domain read(Type type) {
        String word = cursor.wordAhead();
        if (type == Type.FROMFILE) {
            return new Domain.Lines(value(Type.FILES));
        } else if (type.isNumber() && (keyword("range") || keyword("random"))) {
            return new Domain.Known(numbers(type, word.equals("random")));
        } else if (keyword("select")) {
            return selection(type);
        } else if (cursor.isClassic() ? keyword("default") : !word.matches("default|compute|range|random")) {
            return listed(List.of(value(type)));
        }
        throw cursor.expected((cursor.isClassic() ? "default" : "a value")
                + (type.isNumber() ? ", range, random or select" : " or select"));
    }

    private Values numbers(Type type, boolean random) {
        BigDecimal from = numberAfter("from", type);
        BigDecimal to = numberAfter("to", type);
        if (to.compareTo(from) < (random ? 1 : 0)) {
            throw cursor.fault(
                    valueStart, "expected an end " + (random ? "above" : "no lower than") + " the start, " + from);
        }
        Range range = new Range(from, to, type, cursor.dialect());
        if (random) {
            return range.drawn(
                    keyword("points") ? positive(Type.INTEGER).toBigInteger() : BigInteger.ONE,
                    ThreadLocalRandom.current().nextLong());
        }
        return keyword("points")
                ? range.spaced(positive(Type.INTEGER).toBigInteger())
                : range.stepped(keyword("step") ? positive(type) : BigDecimal.ONE);
    }

    private BigDecimal numberAfter(String word, Type type) {
        skip();
        if (!keyword(word)) {
            throw cursor.expected("'" + word + "'");
        }
        return new BigDecimal(value(type));
    }

    private BigDecimal positive(Type type) {
        BigDecimal number = new BigDecimal(value(type));
        if (number.signum() <= 0) {
            throw cursor.fault(valueStart, "expected " + type.expectation() + " above 0");
        }
        return number;
    }

    private Domain selection(Type type) {
        if (keyword("anyof")) {
            List<String> offered = values(type);
            List<String> chosen = cursor.isClassic() && keyword("default") ? values(type) : offered;
            return type == Type.FILES ? new Domain.Matches(chosen) : listed(chosen);
        }
        if (cursor.isClassic() && keyword("oneof")) {
            String first = values(type).get(0);
            return listed(List.of(keyword("default") ? value(type) : first));
        }
        skip();
        throw cursor.expected(cursor.isClassic() ? "anyof or oneof" : "anyof, as this plan is in the new dialect");
    }

    private List<String> values(Type type) {
        List<String> values = new ArrayList<>();
        int end;
        do {
            values.add(value(type));
            end = cursor.position();
            skip();
        } while (!cursor.wordAhead().isEmpty() && !KEYWORDS.contains(cursor.wordAhead()));
        cursor.moveTo(end);
        return values;
    }

    private String value(Type type) {
        skip();
        valueStart = cursor.position();
        boolean quoted = cursor.peek() == '"';
        String value = quoted ? Strings.read(cursor) : cursor.wordAhead();
        Pattern bare = cursor.isClassic() ? BARE_CLASSIC : BARE;
        if (!quoted
                && !type.isNumber()
                && (KEYWORDS.contains(value) || !bare.matcher(value).matches())) {
            throw cursor.expected("a value in double quotes");
        }
        if (!type.allows(value)) {
            cursor.moveTo(valueStart);
            throw cursor.expected(type.expectation());
        }
        cursor.take(quoted ? "" : value);
        return value;
    }

    private static Domain listed(List<String> values) {
        return new Domain.Known(new Values.Listed(values));
    }
}
