package org.scmt.daemon.batch.slurm;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.ObjectUtils;
import org.scmt.api.base.Program;
import org.scmt.api.base.Text;
import org.scmt.daemon.master.users.Account;
import org.scmt.daemon.remote.shell.Result;
import org.scmt.daemon.remote.shell.Scripts;

/** Calls Slurm's commands on this master. Their flags are stable across releases, unlike Slurm's REST API. */
public record SlurmCommands(Scripts scripts) implements Slurm {
    /** A timeout is needed because sbatch runs as the user, who can suspend it. */
    private static final Duration LIMIT = Duration.ofSeconds(20);

    private static final Pattern JOB_ID = Pattern.compile("(?m)^[0-9]{1,10}$");
    private static final Pattern FIRST_JOB_ID = Pattern.compile("(?m)^FirstJobId += ([0-9]+)$");

    private static final int JOBS_IN_A_COMMAND = 500;

    @Override
    public List<Allocation> allocations() throws IOException {
        String mark = "|" + UUID.randomUUID().toString().substring(0, 8) + "|";
        String said =
                run("squeue", "--noheader", "--all", "--array", "--noconvert", "--Format=" + SlurmText.jobFormat(mark));
        return SlurmText.allocations(mark, said, Instant.now());
    }

    @Override
    public List<SlurmNode> nodes() throws IOException {
        return SlurmText.nodes(run("sinfo", "--noheader", "--Node", "--Format=" + SlurmText.NODE_FORMAT));
    }

    @Override
    public long submit(Launch launch) throws IOException {
        Account account = Account.named(launch.user())
                .orElseThrow(() -> new IOException("the master has no account " + launch.user()));
        List<String> flags = new ArrayList<>(launch.flags());
        flags.addAll(launch.resources().asFlags());
        flags.addAll(
                List.of("--job-name=" + launch.name(), "--chdir=" + launch.directory(), "--output=" + launch.output()));
        if (!launch.timeLimit().isZero()) {
            flags.add("--time=" + SlurmUnits.minutes(launch.timeLimit()));
        }
        List<String> command = account.running(Scripts.bash(scripts.sbatch(), flags.toArray(String[]::new)));
        String said = checked(Program.run(command, launch.environment() + "\n" + launch.script(), LIMIT));
        Matcher id = JOB_ID.matcher(said);
        if (!id.find()) {
            throw new IOException("sbatch gave no job id: " + Text.line(said, 200));
        }
        return Long.parseLong(id.group());
    }

    @Override
    public Optional<Ending> endingOf(long id) throws IOException {
        Program.Outcome known = outcomeOf("scontrol", "--oneliner", "show", "job", Long.toString(id));
        return known.output().endsWith("Invalid job id specified")
                ? EndedJobs.ON_MASTER.find(id)
                : Optional.of(SlurmText.ending(checked(known)));
    }

    /** recover-controller.sh sets it. */
    @Override
    public long firstIdSinceCrash() throws IOException {
        Matcher setting = FIRST_JOB_ID.matcher(run("scontrol", "show", "config"));
        if (!setting.find()) {
            throw new IOException("scontrol shows no FirstJobId");
        }
        return Long.parseLong(setting.group(1));
    }

    @Override
    public void order(Order order, Collection<Long> ids) throws IOException {
        if (ids.isEmpty()) {
            return;
        }
        String list = ids.stream().map(String::valueOf).collect(joining(","));
        if (order == Order.CANCEL) {
            run("scancel", "--quiet", list);
        } else {
            run("scontrol", order.name().toLowerCase(Locale.ROOT), list);
        }
    }

    @Override
    public void postpone(Collection<Allocation> jobs) throws IOException {
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        Map<Long, Set<String>> byDelay = new HashMap<>();
        for (Allocation job : jobs) {
            Instant begin = ObjectUtils.max(now, job.times().begin()).plus(SlurmText.POSTPONEMENT);
            byDelay.computeIfAbsent(now.until(begin, ChronoUnit.SECONDS), first -> new LinkedHashSet<>())
                    .add(Long.toString(job.id()));
        }
        for (Map.Entry<Long, Set<String>> same : byDelay.entrySet()) {
            update(List.copyOf(same.getValue()), "StartTime=now+" + same.getKey());
        }
    }

    @Override
    public void admit(Collection<Allocation> jobs, int memoryPerCore) throws IOException {
        List<String> labels = jobs.stream().map(Allocation::label).toList();
        if (memoryPerCore > 0) {
            update(labels, "MinMemoryCPU=" + memoryPerCore);
        }
        update(labels, "StartTime=now");
    }

    @Override
    public void prolong(long id) throws IOException {
        update(List.of(Long.toString(id)), "TimeLimit=+1");
    }

    /** The update fails for a job that has just started or ended. The next poll shows that. */
    private static void update(List<String> jobs, String change) throws IOException {
        for (int from = 0; from < jobs.size(); from += JOBS_IN_A_COMMAND) {
            String some = String.join(",", jobs.subList(from, Math.min(jobs.size(), from + JOBS_IN_A_COMMAND)));
            outcomeOf("scontrol", "update", "JobId=" + some, change);
        }
    }

    @Override
    public void signal(int signal, long id) throws IOException {
        run("scancel", "--quiet", "--full", "--signal=" + signal, Long.toString(id));
    }

    private static String run(String... command) throws IOException {
        return checked(outcomeOf(command));
    }

    private static Program.Outcome outcomeOf(String... command) throws IOException {
        return Program.run(
                List.of(ArrayUtils.insert(0, command, "env", "SLURM_TIME_FORMAT=" + SlurmText.TIME_FORMAT)), "", LIMIT);
    }

    private static String checked(Program.Outcome outcome) throws IOException {
        if (outcome.wasKilled()) {
            throw new InterruptedIOException("no answer came in " + LIMIT.toSeconds() + " s");
        }
        if (outcome.exit() != 0) {
            throw new IOException(new Result(outcome.exit(), outcome.output()).lastLine());
        }
        return outcome.output();
    }
}
