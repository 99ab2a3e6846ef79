package org.scmt.daemon.monitoring.sources;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.scmt.api.base.Text;
import org.scmt.api.nodes.Health;
import org.scmt.invoked.Refusal;

/** Reads what a source has printed: a line for each node, with its name, state, and installed and available processors. */
final class SourceList {
    private static final int MAX_NODES = 10_000;
    private static final Pattern LINE =
            Pattern.compile("(?i)([a-z0-9][\\w.-]{0,62})\\s+(up|down|unavailable|off)\\s+([0-9]{1,6})\\s+([0-9]{1,6})");

    private SourceList() {}

    record Entry(String name, Health health, int installed, int available) {}

    static List<Entry> parse(String output) {
        Map<String, Entry> entries = new LinkedHashMap<>();
        for (String line : output.lines()
                .map(String::strip)
                .filter(text -> !text.isEmpty() && !text.startsWith("#"))
                .toList()) {
            Entry entry = entry(line);
            if (entries.put(entry.name(), entry) != null) {
                throw Refusal.failed("It printed the node " + entry.name() + " twice.");
            }
            if (entries.size() > MAX_NODES) {
                throw Refusal.failed("It printed more than 10,000 nodes. Divide them among several sources.");
            }
        }
        return List.copyOf(entries.values());
    }

    private static Entry entry(String line) {
        Matcher words = LINE.matcher(line);
        if (!words.matches() || Integer.parseInt(words.group(4)) > Integer.parseInt(words.group(3))) {
            throw Refusal.failed(
                    "It printed " + Text.quote(line)
                            + ". Expected: NAME up|down|unavailable|off INSTALLED AVAILABLE, with no more available than installed.");
        }
        return new Entry(
                words.group(1),
                Health.valueOf(words.group(2).toUpperCase(Locale.ROOT)),
                Integer.parseInt(words.group(3)),
                Integer.parseInt(words.group(4)));
    }
}
