package org.scmt.daemon.batch.submission;

import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.scmt.api.base.Text;
import org.scmt.invoked.Refusal;

/** Reads a script's #SBATCH lines as sbatch does: up to the first command. An option's last value wins. */
final class SbatchLines {
    private static final String MARK = "#SBATCH";

    private SbatchLines() {}

    /** Reports all unsupported options in one error. */
    static Map<SbatchOption, String> parse(String script, String file) {
        Map<SbatchOption, String> sbatchOptions = new EnumMap<>(SbatchOption.class);
        List<String> faults = new ArrayList<>();
        List<String> lines = StringUtils.stripStart(script, "\ufeff")
                .lines()
                .takeWhile(line -> line.isBlank() || line.strip().startsWith("#"))
                .toList();
        for (int at = 0; at < lines.size(); at++) {
            try {
                if (lines.get(at).startsWith(MARK)) {
                    read(words(lines.get(at).substring(MARK.length())), sbatchOptions);
                }
            } catch (Refusal fault) {
                faults.add(Text.line(file, 200) + ":" + (at + 1) + ": " + fault.getMessage());
            }
        }
        if (!faults.isEmpty()) {
            throw Refusal.badInput(faults.stream().limit(20).collect(joining("\n")));
        }
        return sbatchOptions;
    }

    private static void read(Deque<String> words, Map<SbatchOption, String> sbatchOptions) {
        while (!words.isEmpty()) {
            String word = words.remove();
            boolean isShort = word.matches("-[^-].*");
            String option = isShort ? word.substring(0, 2) : StringUtils.substringBefore(word, "=");
            SbatchOption sbatchOption = SbatchOption.named(option).orElseThrow(() -> unsupported(option));
            String value = word.substring(Math.min(word.length(), option.length() + (isShort ? 0 : 1)));
            if (sbatchOption.takesValue() && word.equals(option)) {
                value = Objects.toString(words.poll(), "");
            }
            if (value.isEmpty() == sbatchOption.takesValue()) {
                throw Refusal.badInput(
                        option + (value.isEmpty() ? " needs a value." : " is supported only without a value."));
            }
            sbatchOptions.put(sbatchOption, value);
        }
    }

    private static Refusal unsupported(String option) {
        String advice = switch (option) {
            case "--array", "-a" -> "Use scmt sweep, or plain sbatch.";
            case "--dependency", "-d" -> "It takes Slurm's ids. Use: scmt submit --after ID";
            default -> "Take it out, or use plain sbatch.";
        };
        return Refusal.badInput("scmt submit does not support " + Text.quote(option) + ". " + advice);
    }

    /** Quotes and backslashes keep blanks in a word, and a bare # ends the line. */
    static Deque<String> words(String line) {
        Deque<String> words = new ArrayDeque<>();
        StringBuilder word = new StringBuilder();
        char quote = 0;
        for (int at = 0; at < line.length() && (quote != 0 || line.charAt(at) != '#'); at++) {
            char next = line.charAt(at);
            if (next == '\\' && at + 1 < line.length()) {
                word.append(line.charAt(++at));
            } else if (quote == 0 ? next == '"' || next == '\'' : next == quote) {
                quote = quote == 0 ? next : 0;
            } else if (quote != 0 || !Character.isWhitespace(next)) {
                word.append(next);
            } else {
                words.add(word.toString());
                word.setLength(0);
            }
        }
        if (quote != 0) {
            throw Refusal.badInput("Its quotes do not pair up.");
        }
        words.add(word.toString());
        words.removeIf(String::isEmpty);
        return words;
    }
}
