package org.scmt.cli.operations.exec;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
        description = "Fetch files and folders from many nodes at once, each node's into DEST/NODE/.",
        customSynopsis = "scmt fetch [OPTIONS] SRC... DEST",
        footer = "%nExample:%n  scmt fetch -w node-[1-4] '/var/log/*.log' logs")
public final class FetchCommand implements Subcommand {
    @Parameters(
            arity = "2..*",
            paramLabel = "PATH",
            description = "Paths or quoted patterns on the nodes, and last a folder here, which is made if needed.")
    List<String> paths = new ArrayList<>();

    @Mixin
    RunOptions options = new RunOptions();

    @Override
    public int run(Context context) throws IOException {
        Path destination = Path.of(paths.get(paths.size() - 1));
        if (Files.exists(destination) && !Files.isDirectory(destination)) {
            throw Refusal.badInput(destination + " is a file. Name a folder, since each node brings files of its own.");
        }
        Fetch fetch = new Fetch(
                context.screen(), Files.isDirectory(destination) ? destination : Files.createDirectories(destination));
        RemoteRun run = new RemoteRun(context.connection(), context.screen());
        boolean passed = run.perform(
                ExecCalls.FETCH, options.request(paths.subList(0, paths.size() - 1), false), none -> {}, fetch);
        if (!run.passed().isEmpty()) {
            context.screen()
                    .out()
                    .println("Fetched " + Text.count(fetch.files(), "file") + " into "
                            + destination.resolve(NodeSets.fold(run.passed())) + ".");
        }
        return Exit.of(passed);
    }
}
