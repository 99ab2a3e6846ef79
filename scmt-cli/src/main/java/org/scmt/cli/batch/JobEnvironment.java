package org.scmt.cli.batch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a job inherits from its submitter, as from sbatch: the variables, the umask and the limits. */
public final class JobEnvironment {
    /** The limits' names in /proc and in Slurm. slurm.conf lists the same limits. */
    private static final Map<String, String> LIMITS = Map.of(
            "cpu time",
            "CPU",
            "file size",
            "FSIZE",
            "data size",
            "DATA",
            "stack size",
            "STACK",
            "core file size",
            "CORE",
            "open files",
            "NOFILE",
            "address space",
            "AS");

    private static final Pattern LIMIT = Pattern.compile("(?m)^Max (\\w+(?: \\w+)*) +([0-9]+|unlimited) ");
    private static final Pattern UMASK = Pattern.compile("(?m)^Umask:\\s*([0-7]+)$");

    /** The variables of a job that submits another job, and those that the launcher has set. */
    private static final Pattern NOT_INHERITED =
            Pattern.compile("(?s)(SLURMD?_|SRUN_|SCMT_(JOB_|LOGIN=|MPI=)|LC_ALL=).*");

    private JobEnvironment() {}

    /** In the form that the action takes. */
    public static String ofThisProcess() throws IOException {
        // Latin-1 keeps every byte.
        return of(
                Files.readString(Path.of("/proc/self/environ"), ISO_8859_1),
                Files.readString(Path.of("/proc/self/status"), ISO_8859_1),
                Files.readString(Path.of("/proc/self/limits"), ISO_8859_1));
    }

    static String of(String variables, String status, String limits) {
        String all = Stream.of(
                        Stream.of(variables.split("\0", -1))
                                .filter(one -> one.contains("=")
                                        && !NOT_INHERITED.matcher(one).matches())
                                .map(one -> one.replaceFirst("^SCMT_CALLERS_", "")),
                        UMASK.matcher(status).results().map(mask -> "SCMT_UMASK=" + mask.group(1)),
                        LIMIT.matcher(limits)
                                .results()
                                .filter(limit -> LIMITS.containsKey(limit.group(1)))
                                .map(limit -> "SLURM_RLIMIT_" + LIMITS.get(limit.group(1)) + "="
                                        + limit.group(2).replace("unlimited", Long.toUnsignedString(-1))))
                .flatMap(some -> some)
                .collect(joining("\0", "", "\0"));
        return Base64.getEncoder().encodeToString(all.getBytes(ISO_8859_1));
    }
}
