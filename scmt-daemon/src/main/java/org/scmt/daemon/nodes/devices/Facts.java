package org.scmt.daemon.nodes.devices;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a host says of itself. Anything of an unexpected form is dropped, so these are safe in any file.
 *
 * @param repositories the servers that its apt uses, each as scheme, host and port
 */
public record Facts(
        int cores,
        int memoryMiB,
        String architecture,
        String system,
        @Nullable String model,
        List<String> repositories) {
    public static final Facts UNKNOWN = parse("");
    private static final int MAX_REPOSITORIES = 32;

    public static Facts parse(String report) {
        return new Facts(
                values(report, "cores", "[1-9][0-9]{0,3}")
                        .map(Integer::valueOf)
                        .findFirst()
                        .orElse(1),
                values(report, "memory", "[0-9]{1,8}")
                        .map(Integer::valueOf)
                        .findFirst()
                        .orElse(0),
                values(report, "architecture", "\\w{1,20}").findFirst().orElse("unknown"),
                values(report, "system", "[\\w. -]{1,60}").findFirst().orElse("unknown"),
                values(report, "model", "[\\w .,()+/-]{1,80}").findFirst().orElse(null),
                // The master fetches from these, so its own loopback is not among them.
                values(
                                report,
                                "repository",
                                "https?://(?!(?i:localhost)|127\\.|0\\.)[A-Za-z0-9][A-Za-z0-9.-]{0,200}(:[0-9]{1,5})?")
                        .distinct()
                        .limit(MAX_REPOSITORIES)
                        .toList());
    }

    /** The values of a key in a report of "key value" lines, where they have that form. */
    public static Stream<String> values(String report, String key, String form) {
        return report.lines()
                .filter(line -> line.startsWith(key + " "))
                .map(line -> line.substring(key.length()).strip())
                .filter(Pattern.compile(form).asMatchPredicate());
    }

    /** The inverse of parse. */
    String report() {
        return "cores " + cores + "\nmemory " + memoryMiB + "\narchitecture " + architecture + "\nsystem " + system
                + "\n"
                + (model == null ? "" : "model " + model + "\n")
                + repositories.stream()
                        .map(server -> "repository " + server + "\n")
                        .collect(joining());
    }
}
