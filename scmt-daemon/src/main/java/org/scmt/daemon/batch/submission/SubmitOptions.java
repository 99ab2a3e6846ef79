package org.scmt.daemon.batch.submission;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Text;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.batch.JobCalls;
import org.scmt.daemon.batch.jobs.JobOptions;
import org.scmt.daemon.batch.jobs.JobQueue;
import org.scmt.daemon.batch.slurm.ResourceRequest;
import org.scmt.daemon.batch.slurm.SlurmUnits;
import org.scmt.invoked.Refusal;

/** A job's options: the request's flags, which override the script's #SBATCH lines. */
record SubmitOptions(JobCalls.Submit flags, Map<SbatchOption, String> script) {
    private static final int MAX_TASKS = 100_000;
    private static final int MAX_CORES_PER_TASK = 10_000;
    private static final int MAX_VALUE = 1000;

    SubmitOptions {
        script.forEach((option, value) -> require(
                option, "\\P{Cc}{0," + MAX_VALUE + "}", "one line of at most " + MAX_VALUE + " characters", script));
        require(SbatchOption.EXPORT, "(?i)ALL|NONE", "ALL or NONE", script);
        require(SbatchOption.OPEN_MODE, "(?i)append|truncate", "append or truncate", script);
        require(SbatchOption.CONSTRAINT, "[\\w&|,-]+", "groups with & or | between them", script);
    }

    private static void require(SbatchOption option, String pattern, String allowed, Map<SbatchOption, String> script) {
        if (script.containsKey(option) && !script.get(option).matches(pattern)) {
            throw Refusal.badInput("scmt submit cannot use that " + option.flag() + ". It takes " + allowed + ".");
        }
    }

    /** The name of Slurm's only partition, "all", does not count as a queue name. */
    @Nullable
    String queue() {
        return flagOr(flags.queue(), SbatchOption.PARTITION)
                .filter(name -> flags.queue() != null || !name.equals("all"))
                .orElse(null);
    }

    @Nullable
    String description() {
        return flagOr(flags.description(), SbatchOption.JOB_NAME).orElse(null);
    }

    @Nullable
    String mail() {
        return flagOr(flags.mail(), SbatchOption.MAIL_USER)
                .filter(address ->
                        flags.mail() != null || !line(SbatchOption.MAIL_TYPE).equalsIgnoreCase("NONE"))
                .orElse(null);
    }

    int retries(JobQueue queue) {
        return flags.retries() != null
                ? flags.retries()
                : script.containsKey(SbatchOption.NO_REQUEUE) ? 0 : queue.retries();
    }

    boolean keepsEnvironment() {
        return !line(SbatchOption.EXPORT).equalsIgnoreCase("NONE");
    }

    JobOptions options(JobQueue queue, int environmentSize) {
        ResourceRequest resources = resources();
        Duration time = flagOr(flags.time(), SbatchOption.TIME)
                .map(SlurmUnits::time)
                .orElse(queue.limits().usualTime());
        String on = Objects.toString(flags.on(), "").strip();
        List<Integer> after = flags.after().stream().distinct().toList();
        boolean append = line(SbatchOption.OPEN_MODE).equalsIgnoreCase("append");
        JobOptions.OutputFiles files = new JobOptions.OutputFiles(
                line(SbatchOption.JOB_NAME), line(SbatchOption.OUTPUT), line(SbatchOption.ERROR), append);
        List<String> passedOn = script.keySet().stream()
                .filter(SbatchOption.PASSED_ON::contains)
                .map(passed -> passed.flag() + "=" + line(passed))
                .toList();
        return new JobOptions(resources, time.toSeconds(), on, after, files, passedOn, environmentSize);
    }

    private ResourceRequest resources() {
        String nodes = flags.nodes() != 0 ? Integer.toString(flags.nodes()) : line(SbatchOption.NODES);
        int minNodes = count(SbatchOption.NODES, StringUtils.substringBefore(nodes, "-"), MAX_TASKS);
        int maxNodes = Math.max(minNodes, count(SbatchOption.NODES, StringUtils.substringAfter(nodes, "-"), MAX_TASKS));
        int perNode = count(SbatchOption.NTASKS_PER_NODE, 0, MAX_CORES_PER_TASK);
        int tasks = count(SbatchOption.NTASKS, flags.tasks(), MAX_TASKS);
        ResourceRequest.Where where = where();
        if (flags.tasks() != 0 && flags.nodes() > tasks) {
            throw Refusal.badInput("A job has at least one task on each node, so " + Text.count(tasks, "task")
                    + " cannot use " + minNodes + " nodes.");
        }
        if (tasks == 0 || flags.nodes() > tasks) {
            tasks = Math.min(
                    MAX_TASKS, Math.max(1, Math.max(minNodes, where.required().size())) * Math.max(1, perNode));
        }
        Optional<Integer> perNodeMemory = flagOr(flags.mem(), SbatchOption.MEM).map(SlurmUnits::mebibytes);
        int coresPerTask = Math.max(1, count(SbatchOption.CPUS_PER_TASK, flags.cpusPerTask(), MAX_CORES_PER_TASK));
        // To sbatch, --mem=0 means all of the node's memory.
        boolean exclusive = script.containsKey(SbatchOption.EXCLUSIVE) || perNodeMemory.equals(Optional.of(0));
        ResourceRequest.Spread spread =
                new ResourceRequest.Spread(Math.min(minNodes, tasks), Math.min(maxNodes, tasks), perNode, exclusive);
        int perCore = perNodeMemory.isPresent()
                ? 0
                : SlurmUnits.mebibytes(script.getOrDefault(SbatchOption.MEM_PER_CPU, "0"));
        ResourceRequest.Memory memory = new ResourceRequest.Memory(perNodeMemory.orElse(0), perCore);
        return new ResourceRequest(tasks, coresPerTask, spread, memory, where);
    }

    private ResourceRequest.Where where() {
        return flags.on() != null
                ? ResourceRequest.Where.ANY
                : new ResourceRequest.Where(
                        line(SbatchOption.CONSTRAINT), nodes(SbatchOption.NODELIST), nodes(SbatchOption.EXCLUDE));
    }

    private List<String> nodes(SbatchOption option) {
        return script.containsKey(option) ? List.copyOf(NodeSets.expand(line(option))) : List.of();
    }

    private int count(SbatchOption option, int flag, int most) {
        return count(option, flag != 0 ? Integer.toString(flag) : line(option), most);
    }

    /** 0 if it is not given. */
    private static int count(SbatchOption option, String text, int most) {
        int count = NumberUtils.toInt(text);
        if (!text.isEmpty() && (count < 1 || count > most)) {
            throw Refusal.badInput(
                    option.flag() + " is a whole number from 1 to " + most + ", not " + Text.quote(text) + ".");
        }
        return count;
    }

    private Optional<String> flagOr(@Nullable String flag, SbatchOption option) {
        return Optional.ofNullable(flag != null ? flag : script.get(option));
    }

    private String line(SbatchOption option) {
        return script.getOrDefault(option, "");
    }
}
