package org.scmt.cli.commands;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scmt.api.JobCalls;
import org.scmt.api.JobInfo;
import org.scmt.api.Text;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Put a command in a queue, and print the job's id.",
            "It runs once, as you, in this folder, on a node with free cores. In it, srun or mpirun starts the tasks."
        },
        footer =
                "%nExamples:%n  scmt submit -- ./simulate --years 10%n  scmt submit --tasks 8 --follow -- srun hostname",
        modelTransformer = OptionsFirst.class)
final class SubmitCommand implements Subcommand {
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
            description = "How many cores it gets. Default: 1.")
    int tasks = 1;

    @Option(
            names = {"-d", "--description"},
            paramLabel = "TEXT",
            description = "What it is, for lists and mail.")
    @Nullable
    String description;

    @Option(
            names = {"--mail", "--email"},
            paramLabel = "ADDRESS",
            description = "Who is told when it ends.")
    @Nullable
    String mail;

    @Option(
            names = "--retries",
            paramLabel = "N",
            description = "How often it runs again if its node dies. Default: the queue's.")
    @Nullable
    Integer retries;

    @Option(names = "--user", paramLabel = "NAME", description = "For an admin: whom it runs as. Default: root.")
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
        if (tasks < 1) {
            throw Refusal.badInput("A job has at least one task.");
        }
        Path here = Path.of("").toAbsolutePath();
        JobInfo job = context.list(
                        JobCalls.SUBMIT,
                        new JobCalls.Submit(
                                command,
                                context.isRemote() ? null : here.toString(),
                                user,
                                queue,
                                tasks,
                                description,
                                mail,
                                retries))
                .get(0);
        if (!Path.of(job.directory()).startsWith("/cluster")) {
            context.screen()
                    .tell("The nodes do not see this folder, only those under /cluster. The job runs in its node's own "
                            + Text.line(job.directory(), 200) + ", or else in /tmp.");
        }
        if (follow) {
            context.screen().tell("Job " + job.id() + " is queued. Ctrl-C leaves it there.");
            return OutputCommand.print(context, job.id(), true);
        }
        context.screen().out().println(job.id());
        return Exit.DONE;
    }
}
