package org.scmt.daemon.submission;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.scmt.api.JobCalls;
import org.scmt.api.Text;
import org.scmt.api.nodeset.NodeSets;
import org.scmt.daemon.jobs.JobOptions;
import org.scmt.daemon.jobs.JobQueue;
import org.scmt.daemon.slurm.Shape;
import org.scmt.daemon.slurm.SlurmUnits;
import org.scmt.invoked.Refusal;

/** A request's flags laid over its script's #SBATCH lines. */
record Wishes(JobCalls.Submit flags, Map<Directive, String> script) {
    private static final int MAX_TASKS = 100_000;
    private static final int MAX_CORES_PER_TASK = 10_000;
    private static final int MAX_VALUE = 1000;

    Wishes {
        script.forEach((directive, value) -> require(
                directive, "\\P{Cc}{0," + MAX_VALUE + "}", "one line of at most " + MAX_VALUE + " characters", script));
        require(Directive.EXPORT, "(?i)ALL|NONE", "ALL or NONE", script);
        require(Directive.OPEN_MODE, "(?i)append|truncate", "append or truncate", script);
        require(Directive.CONSTRAINT, "[\\w&|,-]+", "groups with & or | between them", script);
    }

    private static void require(Directive directive, String pattern, String allowed, Map<Directive, String> script) {
        if (script.containsKey(directive) && !script.get(directive).matches(pattern)) {
            throw Refusal.badInput(
                    "scmt submit cannot honour that " + directive.flag() + ". It takes " + allowed + ".");
        }
    }

    /** Slurm's one partition names no queue. */
    @Nullable
    String queue() {
        return flagOr(flags.queue(), Directive.PARTITION)
                .filter(name -> flags.queue() != null || !name.equals("all"))
                .orElse(null);
    }

    @Nullable
    String description() {
        return flagOr(flags.description(), Directive.JOB_NAME).orElse(null);
    }

    @Nullable
    String mail() {
        return flagOr(flags.mail(), Directive.MAIL_USER)
                .filter(address ->
                        flags.mail() != null || !line(Directive.MAIL_TYPE).equalsIgnoreCase("NONE"))
                .orElse(null);
    }

    int retries(JobQueue queue) {
        return flags.retries() != null
                ? flags.retries()
                : script.containsKey(Directive.NO_REQUEUE) ? 0 : queue.retries();
    }

    boolean keepsEnvironment() {
        return !line(Directive.EXPORT).equalsIgnoreCase("NONE");
    }

    JobOptions options(JobQueue queue, int environmentSize) {
        return new JobOptions(
                shape(),
                flagOr(flags.time(), Directive.TIME)
                        .map(SlurmUnits::time)
                        .orElse(queue.limits().usualTime())
                        .toSeconds(),
                Objects.toString(flags.on(), "").strip(),
                flags.after().stream().distinct().toList(),
                new JobOptions.OutputFiles(
                        line(Directive.JOB_NAME),
                        line(Directive.OUTPUT),
                        line(Directive.ERROR),
                        line(Directive.OPEN_MODE).equalsIgnoreCase("append")),
                script.keySet().stream()
                        .filter(Directive.PASSED_ON::contains)
                        .map(passed -> passed.flag() + "=" + line(passed))
                        .toList(),
                environmentSize);
    }

    private Shape shape() {
        String nodes = flags.nodes() != 0 ? Integer.toString(flags.nodes()) : line(Directive.NODES);
        int minNodes = count(Directive.NODES, StringUtils.substringBefore(nodes, "-"), MAX_TASKS);
        int maxNodes = Math.max(minNodes, count(Directive.NODES, StringUtils.substringAfter(nodes, "-"), MAX_TASKS));
        int perNode = count(Directive.NTASKS_PER_NODE, 0, MAX_CORES_PER_TASK);
        int tasks = count(Directive.NTASKS, flags.tasks(), MAX_TASKS);
        Shape.Where where = where();
        if (flags.tasks() != 0 && flags.nodes() > tasks) {
            throw Refusal.badInput("A job has at least one task on each node, so " + Text.count(tasks, "task")
                    + " cannot use " + minNodes + " nodes.");
        }
        if (tasks == 0 || flags.nodes() > tasks) {
            tasks = Math.min(
                    MAX_TASKS, Math.max(1, Math.max(minNodes, where.required().size())) * Math.max(1, perNode));
        }
        Optional<Integer> perNodeMemory = flagOr(flags.mem(), Directive.MEM).map(SlurmUnits::mebibytes);
        return new Shape(
                tasks,
                Math.max(1, count(Directive.CPUS_PER_TASK, flags.cpusPerTask(), MAX_CORES_PER_TASK)),
                // To sbatch, no memory means all that the node has.
                new Shape.Spread(
                        Math.min(minNodes, tasks),
                        Math.min(maxNodes, tasks),
                        perNode,
                        script.containsKey(Directive.EXCLUSIVE) || perNodeMemory.equals(Optional.of(0))),
                perNodeMemory
                        .map(memory -> new Shape.Memory(memory, 0))
                        .orElseGet(() -> new Shape.Memory(
                                0,
                                flagOr(null, Directive.MEM_PER_CPU)
                                        .map(SlurmUnits::mebibytes)
                                        .orElse(0))),
                where);
    }

    private Shape.Where where() {
        return flags.on() != null
                ? Shape.Where.ANY
                : new Shape.Where(line(Directive.CONSTRAINT), nodes(Directive.NODELIST), nodes(Directive.EXCLUDE));
    }

    private List<String> nodes(Directive directive) {
        return script.containsKey(directive) ? List.copyOf(NodeSets.expand(line(directive))) : List.of();
    }

    private int count(Directive directive, int flag, int most) {
        return count(directive, flag != 0 ? Integer.toString(flag) : line(directive), most);
    }

    /** 0 if it is not given. */
    private static int count(Directive directive, String text, int most) {
        int count = NumberUtils.toInt(text);
        if (!text.isEmpty() && (count < 1 || count > most)) {
            throw Refusal.badInput(
                    directive.flag() + " is a whole number from 1 to " + most + ", not " + Text.quote(text) + ".");
        }
        return count;
    }

    private Optional<String> flagOr(@Nullable String flag, Directive directive) {
        return Optional.ofNullable(flag != null ? flag : script.get(directive));
    }

    private String line(Directive directive) {
        return script.getOrDefault(directive, "");
    }
}
