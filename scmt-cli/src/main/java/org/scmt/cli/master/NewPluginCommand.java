package org.scmt.cli.master;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.scmt.api.base.Layout;
import org.scmt.api.base.Text;
import org.scmt.api.master.PluginName;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.Subcommand;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = "Write a small working plugin to start from, in /etc/scmt/plugins.",
        footer = "%nExample:%n  scmt new-plugin greeter")
public final class NewPluginCommand implements Subcommand {
    @Parameters(paramLabel = "NAME", description = "The new plugin's name.")
    String name;

    @Override
    public int run(Context context) throws IOException {
        if (!PluginName.isValid(name)) {
            throw Refusal.badInput(Text.quote(name) + " is not a valid plugin name. " + PluginName.RULE);
        }
        Layout layout = context.layout();
        Path folder = layout.etc().resolve("plugins").resolve(name);
        for (Path taken : List.of(folder, layout.share().resolve("plugins").resolve(name))) {
            if (Files.exists(taken)) {
                throw Refusal.badInput(taken + " exists already. Choose another name.");
            }
        }
        copy(layout.share().resolve("plugin-example"), folder);
        context.screen().out().println("Wrote " + folder + ". Read it, then run: scmt install-plugin " + name);
        return Exit.DONE;
    }

    private void copy(Path example, Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(example)) {
            for (Path path : paths.toList()) {
                Path copy = folder.resolve(example.relativize(path));
                if (Files.isDirectory(path)) {
                    Files.createDirectories(copy);
                } else {
                    Files.writeString(copy, Files.readString(path).replace("PLUGIN-NAME", name));
                }
            }
        }
    }
}
