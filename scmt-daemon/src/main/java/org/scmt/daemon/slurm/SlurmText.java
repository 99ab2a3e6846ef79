package org.scmt.daemon.slurm;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.scmt.api.nodeset.NodeSets;
import org.scmt.invoked.Refusal;

/** Reads what Slurm's commands print. */
final class SlurmText {
    static final String JOB_FORMAT = "|%A|%u|%T|%C|%N|%x|%r|%n|%j";
    static final String NODE_FORMAT = "%N|%T|%C";

    /** A mark after the state, such as * for a node that does not respond, rules it out. */
    private static final Pattern WORKING_NODE = Pattern.compile(
            "(?m)^([\\w.-]+)\\|(?:idle|mixed|allocated|completing|planned)[+-]?\\|[0-9]+/([0-9]+)/[0-9]+/([0-9]+)$");

    private SlurmText() {}

    static List<Allocation> allocations(String mark, String output) {
        return output.lines()
                .map(line -> line.split("\\|", 10))
                .filter(fields -> fields.length == 10 && fields[0].equals(mark))
                .map(fields -> new Allocation(
                        Long.parseLong(fields[1]),
                        fields[9],
                        fields[2],
                        stage(fields[3], fields[7], !names(fields[8]).isEmpty()),
                        NumberUtils.toInt(fields[4], 1),
                        names(fields[5]),
                        names(fields[6])))
                .toList();
    }

    private static Allocation.Stage stage(String state, String reason, boolean choosy) {
        return switch (state) {
            case "PENDING" ->
                switch (reason) {
                    case "JobHeldUser", "JobHeldAdmin" -> Allocation.Stage.HELD;
                    case "None", "Resources", "Priority" -> choosy ? Allocation.Stage.BLOCKED : Allocation.Stage.NEXT;
                    default -> Allocation.Stage.BLOCKED;
                };
            case "SUSPENDED", "STOPPED" -> Allocation.Stage.SUSPENDED;
            case "COMPLETING" -> Allocation.Stage.ENDING;
            default -> Allocation.Stage.RUNNING;
        };
    }

    /** Anyone may submit a job with an odd list, and that must not stop the queues. */
    private static Set<String> names(String hostList) {
        try {
            return hostList.isEmpty() || hostList.startsWith("(")
                    ? Set.of()
                    : NodeSets.expand(hostList, group -> List.of());
        } catch (Refusal e) {
            return Set.of();
        }
    }

    static List<Slurm.Slots> slots(String output) {
        return WORKING_NODE
                .matcher(output)
                .results()
                .map(node -> new Slurm.Slots(
                        node.group(1), Integer.parseInt(node.group(2)), Integer.parseInt(node.group(3))))
                .distinct()
                .toList();
    }

    /** From scontrol or from the log of ended jobs, which use the same keys. */
    static Slurm.Ending ending(String record) {
        String[] status = value(record, "ExitCode").split(":", -1);
        int signal = status.length > 1 ? NumberUtils.toInt(status[1]) : 0;
        return new Slurm.Ending(
                value(record, "(?:Job)?Name"),
                value(record, "JobState"),
                signal > 0 ? 128 + signal : NumberUtils.toInt(status[0]),
                NodeSets.fold(names(value(record, "NodeList"))),
                time(value(record, "StartTime")),
                time(value(record, "EndTime")));
    }

    private static String value(String record, String key) {
        Matcher value = Pattern.compile(" " + key + "=(\\S*)").matcher(record);
        return value.find() ? value.group(1) : "";
    }

    private static @Nullable Instant time(String local) {
        try {
            return LocalDateTime.parse(local).atZone(ZoneId.systemDefault()).toInstant();
        } catch (DateTimeException e) {
            return null;
        }
    }
}
