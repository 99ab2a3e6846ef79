package org.scmt.api.base.nodeset;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Names that differ only in their numbers, and have every combination of them.
 *
 * @param texts what stands before, between and after the numbers
 */
record Box(List<String> texts, List<List<String>> axes) {
    /** A longer run of digits is text. */
    static final int MAX_DIGITS = 18;

    private static final Pattern NUMBER = Pattern.compile("(?<![0-9])[0-9]{1," + MAX_DIGITS + "}(?![0-9])");
    private static final Comparator<String> NUMERICALLY =
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

    /** A small, ordered list of boxes that hold exactly these names. */
    static List<Box> around(Collection<String> names) {
        Map<String, List<Box>> byShape = new TreeMap<>();
        for (String name : new HashSet<>(names)) {
            Box box = new Box(
                    List.of(NUMBER.split(name, -1)),
                    NUMBER.matcher(name)
                            .results()
                            .map(number -> List.of(number.group()))
                            .toList());
            byShape.computeIfAbsent(String.join("%", box.texts), shape -> new ArrayList<>())
                    .add(box);
        }
        return byShape.values().stream()
                .flatMap(alike -> merged(alike).stream())
                .toList();
    }

    private static List<Box> merged(List<Box> alike) {
        List<Box> boxes = alike;
        for (int axis = alike.get(0).axes.size() - 1; axis >= 0; axis--) {
            boxes = mergedAlong(axis, boxes);
        }
        return boxes.stream().sorted(Box::compareCorners).toList();
    }

    /** Boxes that agree on every other axis become one. */
    private static List<Box> mergedAlong(int axis, List<Box> boxes) {
        Map<List<List<String>>, List<String>> numbers = new HashMap<>();
        boxes.forEach(box -> numbers.computeIfAbsent(box.with(axis, List.of()).axes, others -> new ArrayList<>())
                .addAll(box.axes.get(axis)));
        return numbers.entrySet().stream()
                .map(entry -> new Box(boxes.get(0).texts, entry.getKey())
                        .with(
                                axis,
                                entry.getValue().stream().sorted(NUMERICALLY).toList()))
                .toList();
    }

    private Box with(int axis, List<String> numbers) {
        List<List<String>> changed = new ArrayList<>(axes);
        changed.set(axis, numbers);
        return new Box(texts, changed);
    }

    private int compareCorners(Box other) {
        int order = 0;
        for (int axis = 0; order == 0 && axis < axes.size(); axis++) {
            order = NUMERICALLY.compare(
                    axes.get(axis).get(0), other.axes.get(axis).get(0));
        }
        return order;
    }

    List<String> names() {
        List<String> names = List.of(texts.get(0));
        for (int axis = 0; axis < axes.size(); axis++) {
            List<String> longer = new ArrayList<>();
            for (String start : names) {
                for (String number : axes.get(axis)) {
                    longer.add(start + number + texts.get(axis + 1));
                }
            }
            names = longer;
        }
        return names;
    }

    @Override
    public String toString() {
        StringBuilder folded = new StringBuilder(texts.get(0));
        for (int axis = 0; axis < axes.size(); axis++) {
            List<String> numbers = axes.get(axis);
            folded.append(numbers.size() == 1 ? numbers.get(0) : "[" + ranges(numbers) + "]")
                    .append(texts.get(axis + 1));
        }
        return folded.toString();
    }

    private static String ranges(List<String> numbers) {
        List<String> ranges = new ArrayList<>();
        int first = 0;
        for (int at = 1; at <= numbers.size(); at++) {
            if (at == numbers.size() || !continues(numbers.get(first), at - first, numbers.get(at))) {
                ranges.add(numbers.get(first) + (at - first > 1 ? "-" + numbers.get(at - 1) : ""));
                first = at;
            }
        }
        return String.join(",", ranges);
    }

    private static boolean continues(String first, int distance, String number) {
        return number.equals(padded(Long.parseLong(first) + distance, first.length()))
                && (!isPadded(first) || number.length() == first.length());
    }

    static boolean isPadded(String number) {
        return number.length() > 1 && number.charAt(0) == '0';
    }

    static String padded(long number, int width) {
        String digits = Long.toString(number);
        return "0".repeat(Math.max(0, width - digits.length())) + digits;
    }
}
