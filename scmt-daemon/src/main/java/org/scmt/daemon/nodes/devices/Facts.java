package org.scmt.daemon.nodes.devices;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a host reports about itself. Malformed values are dropped, so the facts are safe to write to any file.
 *
 * @param packageManager apt, dnf or none
 * @param repositories the servers that its apt uses, each as scheme, host and port
 */
public record Facts(
        int cores,
        int memoryMiB,
        String architecture,
        String system,
        @Nullable String model,
        String packageManager,
        List<String> repositories) {
    public static final String NO_PACKAGE_MANAGER = "none";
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
                // Stored facts without this line are from a release that took only boards with apt.
                values(report, "packages", "apt|dnf|none").findFirst().orElse("apt"),
                // The master fetches from these servers, so loopback addresses are left out.
                values(
                                report,
                                "repository",
                                "https?://(?!(?i:localhost)|127\\.|0\\.)[A-Za-z0-9][A-Za-z0-9.-]{0,200}(:[0-9]{1,5})?")
                        .distinct()
                        .limit(MAX_REPOSITORIES)
                        .toList());
    }

    /** Returns a key's values from a report of "key value" lines, if they match the pattern. */
    public static Stream<String> values(String report, String key, String form) {
        return report.lines()
                .filter(line -> line.startsWith(key + " "))
                .map(line -> line.substring(key.length()).strip())
                .filter(Pattern.compile(form).asMatchPredicate());
    }

    /** The inverse of parse. */
    String report() {
        return "cores " + cores + "\nmemory " + memoryMiB + "\narchitecture " + architecture + "\nsystem " + system
                + "\npackages " + packageManager + "\n"
                + (model == null ? "" : "model " + model + "\n")
                + repositories.stream()
                        .map(server -> "repository " + server + "\n")
                        .collect(joining());
    }
}
