package org.scmt.daemon.monitoring.metrics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** One line of bootstrap/sampler.sh, split into its parts. Anything that is not a number reads as NaN. */
record Sample(Map<String, List<String>> parts) {
    private static final int MAX_NUMBER_LENGTH = 24;
    /** Above any 64-bit counter, and far from overflowing a sum. */
    private static final double LARGEST = 1e20;

    static Sample parse(String line) {
        Map<String, List<String>> parts = new HashMap<>();
        for (String part : StringUtils.split(line, '\t')) {
            String[] lines = StringUtils.split(part, '|');
            if (lines.length > 1) {
                parts.computeIfAbsent(lines[0], first -> new ArrayList<>())
                        .addAll(Arrays.asList(lines).subList(1, lines.length));
            }
        }
        return new Sample(parts);
    }

    List<String> lines(String key) {
        return parts.getOrDefault(key, List.of());
    }

    /** A column of each line under that key, counted from 0. */
    DoubleStream column(String key, int index) {
        return lines(key).stream()
                .mapToDouble(line -> number(words(line), index))
                .filter(Double::isFinite);
    }

    double first(String key) {
        return column(key, 0).findFirst().orElse(Double.NaN);
    }

    static String[] words(String line) {
        return StringUtils.split(line, " :");
    }

    static double number(String[] words, int index) {
        double number = index < words.length && words[index].length() <= MAX_NUMBER_LENGTH
                ? NumberUtils.toDouble(words[index], Double.NaN)
                : Double.NaN;
        return Math.abs(number) <= LARGEST ? number : Double.NaN;
    }
}
