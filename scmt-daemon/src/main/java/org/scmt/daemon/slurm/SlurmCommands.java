package org.scmt.daemon.slurm;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.scmt.api.Program;
import org.scmt.api.Text;
import org.scmt.daemon.runs.Order;
import org.scmt.daemon.shell.Result;
import org.scmt.daemon.users.Account;

/** Slurm on this master. Its commands keep their flags across releases, which its REST interface does not. */
public final class SlurmCommands implements Slurm {
    private static final String ENDED_JOBS = "/var/log/slurm/ended-jobs.log";
    private static final String PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";
    /** sbatch runs as the user, who can stop it. */
    private static final Duration LIMIT = Duration.ofSeconds(20);

    private static final Pattern JOB_ID = Pattern.compile("(?m)^[0-9]{1,10}$");

    @Override
    public List<Allocation> allocations() throws IOException {
        // A job's name may hold line breaks, so only what follows this mark is a line of squeue's.
        String mark = UUID.randomUUID().toString();
        return SlurmText.allocations(
                mark, run("squeue", "--noheader", "--all", "--format=" + mark + SlurmText.JOB_FORMAT));
    }

    @Override
    public List<Slots> slots() throws IOException {
        return SlurmText.slots(run("sinfo", "--noheader", "--Node", "--format=" + SlurmText.NODE_FORMAT));
    }

    @Override
    public int size() throws IOException {
        return run("sinfo", "--noheader", "--Node", "--format=%N %c")
                .lines()
                .distinct()
                .mapToInt(node -> NumberUtils.toInt(StringUtils.substringAfter(node, ' ')))
                .sum();
    }

    @Override
    public long submit(Launch launch) throws IOException {
        Account account = Account.named(launch.user())
                .orElseThrow(() -> new IOException("the master has no account " + launch.user()));
        List<String> command = new ArrayList<>(List.of(
                "setpriv",
                "--reuid=" + account.uid(),
                "--regid=" + account.gid(),
                "--init-groups",
                "env",
                "--ignore-environment",
                "--chdir=/",
                "HOME=" + account.home(),
                "USER=" + account.name(),
                "LOGNAME=" + account.name(),
                "SHELL=/bin/bash",
                "LANG=C.UTF-8",
                "PATH=" + PATH,
                "sbatch",
                "--parsable",
                "--ignore-pbs",
                "--no-requeue",
                "--open-mode=append",
                "--job-name=" + launch.name(),
                "--ntasks=" + launch.tasks(),
                "--chdir=" + launch.directory(),
                "--output=" + launch.output()));
        if (launch.held()) {
            command.add("--hold");
        }
        if (!launch.excluded().isEmpty()) {
            command.add("--exclude=" + String.join(",", launch.excluded()));
        }
        String said = checked(Program.run(command, launch.script(), LIMIT));
        Matcher id = JOB_ID.matcher(said);
        if (!id.find()) {
            throw new IOException("sbatch named no job: " + Text.line(said, 200));
        }
        return Long.parseLong(id.group());
    }

    @Override
    public Optional<Ending> endingOf(long id) throws IOException {
        Program.Outcome known =
                Program.run(List.of("scontrol", "--oneliner", "show", "job", Long.toString(id)), "", LIMIT);
        if (!known.output().endsWith("Invalid job id specified")) {
            return Optional.of(SlurmText.ending(checked(known)));
        }
        return Program.run(
                        "grep",
                        "--no-messages",
                        "--no-filename",
                        "--text",
                        "^JobId=" + id + " ",
                        ENDED_JOBS + ".1",
                        ENDED_JOBS)
                .output()
                .lines()
                .reduce((earlier, later) -> later)
                .map(SlurmText::ending);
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
    public void signal(int signal, long id) throws IOException {
        run("scancel", "--quiet", "--full", "--signal=" + signal, Long.toString(id));
    }

    private static String run(String... command) throws IOException {
        return checked(Program.run(List.of(command), "", LIMIT));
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
