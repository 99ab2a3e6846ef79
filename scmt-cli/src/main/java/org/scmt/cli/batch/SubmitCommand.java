package org.scmt.cli.batch;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Text;
import org.scmt.api.batch.JobCalls;
import org.scmt.api.batch.JobInfo;
import org.scmt.cli.base.ClusterOption;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.OptionsFirst;
import org.scmt.cli.base.Subcommand;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Put a command in a queue, and print the job's id.",
            "It runs once, as you, in this folder and with your environment. In it, srun or mpirun starts the tasks.",
            "A script's #SBATCH lines apply, and these options override them."
        },
        footer =
                "%nExamples:%n  scmt submit -- ./simulate --years 10%n  scmt submit --tasks 8 --follow -- srun hostname",
        modelTransformer = OptionsFirst.class)
public final class SubmitCommand implements Subcommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "COMMAND",
            description = "One word is a line for Bash. Several are a program and its arguments.")
    List<String> command = new ArrayList<>();

    @Option(
            names = {"-q", "--queue"},
            paramLabel = "QUEUE",
            description = "Default: default.")
    @Nullable
    String queue;

    @Option(
            names = {"-n", "--tasks"},
            paramLabel = "N",
            description = "How many processes it has. Default: 1.")
    @Nullable
    Integer tasks;

    @Option(
            names = {"-c", "--cpus-per-task"},
            paramLabel = "N",
            description = "The cores of each task, for threads. Default: 1.")
    @Nullable
    Integer cpusPerTask;

    @Option(
            names = {"-N", "--nodes"},
            paramLabel = "N",
            description = "How many nodes the tasks are spread over.")
    @Nullable
    Integer nodes;

    @Option(
            names = {"-t", "--time"},
            paramLabel = "TIME",
            description = "Its time limit, as 30s, 2h or 1:30:00. A bare number is minutes.")
    @Nullable
    String time;

    @Option(
            names = "--mem",
            paramLabel = "SIZE",
            description = "Its memory on each node, as 500M or 2G. Default: its cores' share.")
    @Nullable
    String mem;

    @Option(names = "--on", paramLabel = "NODES", description = "The nodes that it may use, as @group.")
    @Nullable
    String on;

    @Option(names = "--after", paramLabel = "ID", split = ",", description = "Start only once that job is done.")
    List<Integer> after = new ArrayList<>();

    @Option(
            names = {"-d", "--description"},
            paramLabel = "TEXT",
            description = "What it is, for lists and mail.")
    @Nullable
    String description;

    @Option(
            names = {"--mail", "--email"},
            paramLabel = "ADDRESS",
            description = "Who gets mail when it ends.")
    @Nullable
    String mail;

    @Option(
            names = "--retries",
            paramLabel = "N",
            description = "How often it runs again if its node dies. Default: the queue's.")
    @Nullable
    Integer retries;

    @Option(names = "--user", paramLabel = "NAME", description = "For an admin: the user it runs as. Default: root.")
    @Nullable
    String user;

    @Option(
            names = {"-f", "--follow"},
            description = "Print its output until it ends, and the id on standard error.")
    boolean follow;

    @Mixin
    ClusterOption cluster = new ClusterOption();

    @Override
    public int run(Context local) throws IOException {
        Context context = local.in(cluster);

        Path here = Path.of("").toRealPath();
        // Nobody else may enter root's home.
        boolean inUsersHome = context.isRemote() || (user != null && here.equals(Path.of("/root")));
        JobInfo job = context.list(
                        JobCalls.SUBMIT,
                        new JobCalls.Submit(
                                command,
                                inUsersHome ? null : here.toString(),
                                user,
                                queue,
                                count(tasks, "task"),
                                description,
                                mail,
                                retries,
                                time,
                                mem,
                                count(nodes, "node"),
                                count(cpusPerTask, "core for each task"),
                                on,
                                after,
                                context.isRemote() ? null : JobEnvironment.ofThisProcess(),
                                System.getProperty("user.name")))
                .get(0);
        if (!Path.of(job.directory()).startsWith("/cluster")) {
            context.screen()
                    .tell("The nodes do not see this folder, only those under /cluster. The job runs in its node's own "
                            + Text.line(job.directory(), 200) + ".");
        }
        if (follow) {
            context.screen().tell("Job " + job.id() + " is queued. Ctrl-C does not cancel it.");
            return OutputCommand.print(context, job.id(), true);
        }
        context.screen().out().println(job.id());
        return Exit.DONE;
    }

    private static int count(@Nullable Integer given, String what) {
        if (given != null && given < 1) {
            throw Refusal.badInput("A job has at least one " + what + ".");
        }
        return Objects.requireNonNullElse(given, 0);
    }
}
