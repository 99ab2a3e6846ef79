package org.scmt.daemon.batch.slurm;

import static java.util.stream.Collectors.joining;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.invoked.Refusal;

/** Reads what Slurm's commands print. */
public final class SlurmText {
    /** Includes the time zone, so that times are unambiguous when daylight saving time ends. */
    static final String TIME_FORMAT = "%Y-%m-%dT%H:%M:%S%z";

    static final String NODE_FORMAT = "NodeList:|,StateComplete:|,CPUsState:|,Memory:|,AllocMem:|,Features:|";

    /** How long a job's begin time is delayed while it waits for its turn. job_submit.lua has the same value. */
    static final Duration POSTPONEMENT = Duration.ofDays(365);

    private static final Duration FAR_OFF = Duration.ofDays(30);
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss[Z]").withZone(ZoneId.systemDefault());
    private static final Pattern NODE = Pattern.compile(
            "(?m)^([\\w.-]+)\\|([^|]*)\\|[0-9]+/([0-9]+)/[0-9]+/([0-9]+)\\|([0-9]+)\\|([0-9]+)\\|([^|]*)\\|");

    private static final Pattern MASTERS_FAULT =
            Pattern.compile("I/O error|Unable to contact|Socket timed out|Zero Bytes|authentication");

    private static final List<String> JOB_FIELDS = List.of(
            "JobID",
            "JobArrayID",
            "UserName",
            "State",
            "Reason",
            "NodeList",
            "SubmitTime",
            "EligibleTime",
            "TimeUsed",
            "TimeLeft",
            "NumCPUs",
            "cpus-per-task",
            "NumNodes",
            "NTPerNode",
            "OverSubscribe",
            "tres-alloc",
            "admin_comment",
            "Feature",
            "ReqNodes",
            "Name");

    private SlurmText() {}

    /** Whether sbatch's refusal is for a full disk or a failed connection, and not for the job. */
    public static boolean blamesMaster(String refusal) {
        return MASTERS_FAULT.matcher(refusal).find();
    }

    /** A job's name may contain any text, even line breaks. So fields are separated by an unguessable marker. */
    static String jobFormat(String mark) {
        return JOB_FIELDS.stream().map(field -> field + ":" + mark).collect(joining(","));
    }

    static List<Allocation> allocations(String mark, String output, Instant now) {
        String[] values = output.split(Pattern.quote(mark), -1);
        int width = JOB_FIELDS.size();
        return IntStream.range(0, values.length / width)
                .mapToObj(job -> allocation(field -> values[job * width + JOB_FIELDS.indexOf(field)], now))
                .toList();
    }

    private static Allocation allocation(UnaryOperator<String> job, Instant now) {
        Instant eligible = Objects.requireNonNullElse(time(job.apply("EligibleTime")), now);
        boolean postponed = eligible.isAfter(now.plus(FAR_OFF));
        Allocation.Times times = new Allocation.Times(
                Objects.requireNonNullElse(time(job.apply("SubmitTime")), now),
                postponed ? eligible.minus(POSTPONEMENT) : eligible,
                postponed,
                SlurmUnits.clock(job.apply("TimeUsed")).orElse(Duration.ZERO),
                SlurmUnits.clock(job.apply("TimeLeft"))
                        .orElse(job.apply("TimeLeft").equals("INVALID") ? Duration.ZERO : POSTPONEMENT));
        Allocation.Stage stage = switch (job.apply("State")) {
            case "PENDING" -> waitingStage(job.apply("Reason"), times, now);
            case "SUSPENDED" -> Allocation.Stage.SUSPENDED;
            case "COMPLETING" -> Allocation.Stage.ENDING;
            default -> Allocation.Stage.RUNNING;
        };
        return new Allocation(
                // A warning from squeue may come before the id.
                Long.parseLong(job.apply("JobID").replaceFirst("(?s).*\n", "").strip()),
                job.apply("JobArrayID"),
                job.apply("Name"),
                job.apply("UserName"),
                stage,
                job.apply("State").equals(Allocation.CONFIGURING) ? Allocation.CONFIGURING : job.apply("Reason"),
                shape(job),
                names(job.apply("NodeList")),
                times);
    }

    private static Allocation.Stage waitingStage(String reason, Allocation.Times times, Instant now) {
        if (reason.startsWith("JobHeld")) {
            return Allocation.Stage.HELD;
        }
        if (!reason.matches("None|Resources|Priority|BeginTime")
                || times.begin().isAfter(now)) {
            return Allocation.Stage.BLOCKED;
        }
        return times.postponed() ? Allocation.Stage.IN_LINE : Allocation.Stage.NEXT;
    }

    private static ResourceRequest shape(UnaryOperator<String> job) {
        int perTask = Math.max(1, NumberUtils.toInt(job.apply("cpus-per-task")));
        int cores = Math.max(perTask, NumberUtils.toInt(job.apply("NumCPUs")));
        int memory = NumberUtils.toInt(StringUtils.substringBetween(job.apply("tres-alloc"), "mem=", "M"));
        String features = job.apply("Feature");
        // job_submit.lua notes there what squeue does not show.
        String noted = job.apply("admin_comment");
        int nodeMemory = NumberUtils.toInt(StringUtils.substringBetween(noted, "node-memory=", " "));
        // For a waiting job, squeue may guess more nodes than it needs. The note misses a later change by its owner.
        int minNodes = Math.min(
                NumberUtils.toInt(job.apply("NumNodes")),
                NumberUtils.toInt(StringUtils.substringBetween(noted, "min-nodes=", " ")));
        return new ResourceRequest(
                cores / perTask,
                perTask,
                new ResourceRequest.Spread(
                        minNodes,
                        NumberUtils.toInt(StringUtils.substringBetween(noted, "max-nodes=", " ")),
                        NumberUtils.toInt(job.apply("NTPerNode")),
                        job.apply("OverSubscribe").equals("NO")),
                nodeMemory > 0
                        ? new ResourceRequest.Memory(nodeMemory, 0)
                        : new ResourceRequest.Memory(0, memory / cores),
                new ResourceRequest.Where(
                        features.equals("(null)") ? "" : features,
                        List.copyOf(names(job.apply("ReqNodes"))),
                        List.copyOf(names(StringUtils.substringAfter(noted, " exclude=")))));
    }

    /** Tolerates a malformed host list, because any user can submit one and it must not stop the queues. */
    private static Set<String> names(String hostList) {
        try {
            return hostList.isEmpty() || hostList.startsWith("(") || hostList.startsWith("None")
                    ? Set.of()
                    : NodeSets.expand(hostList);
        } catch (Refusal e) {
            return Set.of();
        }
    }

    static List<SlurmNode> nodes(String output) {
        return NODE.matcher(output).results().map(SlurmText::node).distinct().toList();
    }

    private static SlurmNode node(MatchResult line) {
        SlurmNode.State state = standing(line.group(2).toLowerCase(Locale.ROOT));
        int idle = Integer.parseInt(line.group(3));
        int cores = Integer.parseInt(line.group(4));
        int memory = Integer.parseInt(line.group(5));
        int freeMemory = memory - Integer.parseInt(line.group(6));
        Set<String> features = Set.copyOf(List.of(line.group(7).split(",", -1)));
        return new SlurmNode(line.group(1), state, idle, cores, freeMemory, memory, features);
    }

    private static SlurmNode.State standing(String state) {
        // Slurm gives jobs to a node that is powered down, and has it switched on.
        if (state.matches("(idle|mixed|allocated)(\\+(completing|planned))*")
                || (state.matches(".*(powered_down|powering_up).*")
                        && state.matches(
                                "(idle|mixed|allocated)(\\+(planned|powered_down|powering_up|not_responding))*"))) {
            return SlurmNode.State.OPEN;
        }
        return !state.matches("down.*|.*power(ed|ing)_down.*") && state.matches("unknown.*|.*not_responding.*")
                ? SlurmNode.State.SILENT
                : SlurmNode.State.CLOSED;
    }

    /** From scontrol or from the log of ended jobs, which use the same keys. */
    static Slurm.Ending ending(String record) {
        Map<String, String> values = new HashMap<>();
        for (String pair : StringUtils.split(record)) {
            values.putIfAbsent(StringUtils.substringBefore(pair, "="), StringUtils.substringAfter(pair, "="));
        }
        UnaryOperator<String> value = key -> values.getOrDefault(key, "");
        String status = value.apply("ExitCode");
        int signal = NumberUtils.toInt(StringUtils.substringAfter(status, ":"));
        return new Slurm.Ending(
                NumberUtils.toLong(value.apply("JobId")),
                values.getOrDefault("JobName", value.apply("Name")),
                NumberUtils.toInt(StringUtils.substringBetween(value.apply("UserId"), "(", ")")),
                value.apply("JobState"),
                signal > 0 ? 128 + signal : NumberUtils.toInt(StringUtils.substringBefore(status, ":")),
                NodeSets.fold(names(value.apply("NodeList"))),
                NumberUtils.toInt(value.apply("ProcCnt")),
                time(value.apply("SubmitTime")),
                time(value.apply("StartTime")),
                time(value.apply("EndTime")));
    }

    private static @Nullable Instant time(String text) {
        try {
            return TIME.parse(text, Instant::from);
        } catch (DateTimeException e) {
            return null;
        }
    }
}
