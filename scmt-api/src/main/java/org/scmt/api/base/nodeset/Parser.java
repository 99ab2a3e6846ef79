package org.scmt.api.base.nodeset;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.scmt.api.base.Text;
import org.scmt.invoked.Refusal;

/** Reads a node set from left to right. No operator binds tighter than another. */
final class Parser {
    private static final String OPERATORS = ",!&^";
    private static final String TOO_MANY = "it has more than 100,000 names";
    private static final int MAX_NAME_LENGTH = 253;
    private static final int MAX_CHARACTERS = 4_000_000;
    private static final int MAX_BRACKETS = 16;
    private static final int MAX_STARS = 4;
    private static final int SHOWN = 35;

    private final String text;
    private final NodeSets.Names names;
    private final List<NodeSets.Term> terms = new ArrayList<>();
    private int at;
    /** Limits the total work for a long list of terms, each of which is within the limit. */
    private long allowance = 10L * NodeSets.MAX_NAMES;

    Parser(String text, NodeSets.Names names) {
        this.text = text;
        this.names = names;
    }

    Set<String> expression() {
        Set<String> result = term(',');
        while (skipSpace()) {
            // A space alone joins two terms, as between arguments.
            char operator = OPERATORS.indexOf(text.charAt(at)) >= 0 ? text.charAt(at++) : ',';
            int start = at;
            result = apply(operator, result, term(operator));
            require(result.size() <= NodeSets.MAX_NAMES, start, TOO_MANY);
        }
        return result;
    }

    List<NodeSets.Term> terms() {
        return terms;
    }

    private Set<String> apply(char operator, Set<String> left, Set<String> right) {
        switch (operator) {
            case '&' -> {
                right.retainAll(left);
                return right;
            }
            case '^' -> right.stream().filter(name -> !left.add(name)).forEach(left::remove);
            case '!' -> {
                if (!left.removeAll(right) && !right.isEmpty()) {
                    names.leftOutInVain(right);
                }
            }
            default -> left.addAll(right);
        }
        return left;
    }

    private Set<String> term(char operator) {
        skipSpace();
        int start = at;
        boolean isGroup = take('@');
        Set<String> found = new HashSet<>();
        for (String word : words()) {
            Collection<String> meant = meaning(word, isGroup, start);
            spend(meant.size(), start);
            found.addAll(meant);
        }
        require(!text.startsWith("/", at), at, "it names only this cluster's nodes; for another's, use --cluster");
        require(
                at == text.length() || isSpace() || OPERATORS.indexOf(text.charAt(at)) >= 0,
                at,
                "this character is not allowed here");
        terms.add(new NodeSets.Term(operator, text.substring(start, at)));
        return found;
    }

    private Collection<String> meaning(String word, boolean isGroup, int start) {
        if (isGroup) {
            return names.group(word.equals("*") ? "all" : word);
        }
        if (word.indexOf('*') < 0 && word.indexOf('?') < 0) {
            return List.of(names.spell(word));
        }
        require(
                word.chars().filter(one -> one == '*').count() <= MAX_STARS,
                start,
                "a name takes at most " + MAX_STARS + " stars");
        Collection<String> all = names.group("all");
        spend(all.size(), start);
        Pattern glob =
                Pattern.compile(word.replace(".", "\\.").replace("*", ".*").replace('?', '.'));
        return all.stream().filter(glob.asMatchPredicate()).toList();
    }

    private List<String> words() {
        int start = at;
        List<String> texts = new ArrayList<>(List.of(literal()));
        List<List<String>> axes = new ArrayList<>();
        long count = 1;
        while (take('[')) {
            require(axes.size() < MAX_BRACKETS, at - 1, "a name takes at most " + MAX_BRACKETS + " brackets");
            List<String> numbers = ranges(NodeSets.MAX_NAMES / count);
            count *= numbers.size();
            axes.add(numbers);
            texts.add(literal());
        }
        require(at > start, at, "expected a name or a @group");
        require(String.join("", texts).length() <= MAX_NAME_LENGTH, start, "this name is too long for a host");
        require(count * String.join("", texts).length() <= MAX_CHARACTERS, start, "these names are too long in total");
        return new Box(texts, axes).names();
    }

    private String literal() {
        int start = at;
        while (at < text.length() && isLiteral(text.charAt(at))) {
            at++;
        }
        return text.substring(start, at);
    }

    private static boolean isLiteral(char one) {
        return one < 128 && (Character.isLetterOrDigit(one) || "-_.:*?".indexOf(one) >= 0);
    }

    private List<String> ranges(long room) {
        Set<String> numbers = new LinkedHashSet<>();
        do {
            skipSpace();
            int start = at;
            range(room, numbers);
            require(numbers.size() <= room, start, TOO_MANY);
        } while (take(','));
        require(take(']'), at, "expected ',' or ']'");
        return List.copyOf(numbers);
    }

    private void range(long room, Set<String> numbers) {
        int start = at;
        String first = number();
        boolean isRange = take('-');
        String last = isRange ? number() : first;
        long step = isRange && take('/') ? Long.parseLong(number()) : 1;
        long from = Long.parseLong(first);
        long to = Long.parseLong(last);
        require(step > 0, at - 1, "a step is 1 or more");
        require(from <= to, start, "a range goes from low to high");
        require(
                first.length() == last.length() || !(Box.isPadded(first) || Box.isPadded(last)),
                start,
                "with leading zeros, both ends need as many digits");
        require((to - from) / step < room, start, TOO_MANY);
        spend((to - from) / step, start);
        for (long number = from; number <= to; number += step) {
            numbers.add(Box.padded(number, first.length()));
        }
    }

    private String number() {
        skipSpace();
        int start = at;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        String digits = text.substring(start, at);
        require(!digits.isEmpty(), at, "expected a number");
        require(digits.length() <= Box.MAX_DIGITS, start, "a number has at most " + Box.MAX_DIGITS + " digits");
        skipSpace();
        return digits;
    }

    private boolean take(char wanted) {
        boolean there = at < text.length() && text.charAt(at) == wanted;
        at += there ? 1 : 0;
        return there;
    }

    /** Returns whether anything follows. */
    private boolean skipSpace() {
        while (at < text.length() && isSpace()) {
            at++;
        }
        return at < text.length();
    }

    private boolean isSpace() {
        return Character.isWhitespace(text.charAt(at));
    }

    private void spend(long count, int place) {
        allowance -= count;
        require(allowance >= 0, place, "its parts have too many names together");
    }

    private void require(boolean holds, int place, String complaint) {
        if (!holds) {
            int from = Math.max(0, place - SHOWN);
            String shown =
                    text.substring(from, Math.min(text.length(), place + SHOWN)).replaceAll("\\s", " ");
            throw Refusal.badInput("Cannot use the node set: " + complaint + ", at column " + (place + 1) + ".\n  "
                    + Text.printable(shown) + "\n  " + " ".repeat(place - from)
                    + "^\nA set looks like: node-[1-4,7]!node-3");
        }
    }
}
