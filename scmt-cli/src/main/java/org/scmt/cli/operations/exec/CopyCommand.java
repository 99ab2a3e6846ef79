package org.scmt.cli.operations.exec;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.scmt.api.base.Sizes;
import org.scmt.api.base.Text;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.operations.ExecCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.Subcommand;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Copy files and folders to many nodes at once, as cp -r would, with their modes.",
            "Each file is replaced in one step, so nothing ever reads half of one."
        },
        customSynopsis = "scmt copy [OPTIONS] SRC... DEST",
        footer = "%nExamples:%n  scmt copy motd /etc/motd%n  scmt copy -w @rack1 app data /opt/")
public final class CopyCommand implements Subcommand {
    @Parameters(
            arity = "2..*",
            paramLabel = "PATH",
            description = "What to copy, and last where to. A DEST that ends in / is a folder, and is made if needed.")
    List<String> paths = new ArrayList<>();

    @Mixin
    RunOptions options = new RunOptions();

    @Override
    public int run(Context context) throws IOException {
        List<Path> sources =
                paths.subList(0, paths.size() - 1).stream().map(Path::of).toList();
        String destination = paths.get(paths.size() - 1);
        if (paths.contains("")) {
            throw Refusal.badInput("A path is empty. Is a variable not set?");
        }
        boolean intoFolder = sources.size() > 1 || sources.get(0).endsWith(".");
        UploadArchive archive = new UploadArchive(sources);
        RemoteRun run = new RemoteRun(context.connection(), context.screen());
        boolean passed = run.perform(
                ExecCalls.COPY,
                options.request(List.of(destination + (intoFolder ? "/" : "")), true, archive.bytes(), false),
                archive,
                new Transfer(context.screen(), archive.bytes()));
        if (!run.passed().isEmpty()) {
            context.screen()
                    .out()
                    .println("Copied " + Text.count(archive.files(), "file") + ", " + Sizes.of((double) archive.bytes())
                            + ", to " + NodeSets.fold(run.passed()) + ".");
        }
        return Exit.of(passed);
    }
}
