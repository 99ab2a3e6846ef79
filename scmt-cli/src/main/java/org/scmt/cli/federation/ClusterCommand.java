package org.scmt.cli.federation;

import java.io.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.TypedText;
import org.scmt.api.federation.ClusterCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.output.Screen;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Observe another cluster, or stop. Its nodes and alerts then show here, with those that it observes.",
            "add reads a token of that cluster from standard input. A viewer token can read it, and an admin token can also submit jobs."
        },
        footer =
                "%nExamples:%n  scmt cluster add north scmt://north.example.org <north.token%n  scmt cluster remove north")
public final class ClusterCommand implements Subcommand {
    @Parameters(index = "0", paramLabel = "add|remove", description = "add also changes a cluster's address or token.")
    String verb = "";

    @Parameters(index = "1", paramLabel = "NAME", description = "What it is called here.")
    String name = "";

    @Parameters(
            index = "2",
            arity = "0..1",
            paramLabel = "URL",
            description = "Its master, on which remote.address is set.")
    @Nullable
    String url;

    @Option(names = "--token-file", paramLabel = "FILE", description = "Default: standard input.")
    Path tokenFile = Path.of("-");

    @Option(
            names = "--certificate",
            paramLabel = "FINGERPRINT",
            description = "What 'scmt certificate' prints there. Default: trust it on first use.")
    @Nullable
    String certificate;

    @Override
    public int run(Context context) throws IOException {
        if (verb.equals("add") && url != null) {
            context.call(
                    ClusterCalls.ADD,
                    new ClusterCalls.Add(name, url, token(context), certificate),
                    context.screen()::result);
        } else if (verb.equals("remove") && url == null) {
            context.call(ClusterCalls.REMOVE, new ClusterCalls.Remove(name), context.screen()::result);
        } else {
            throw Refusal.badInput("Use one of: scmt cluster add NAME URL, scmt cluster remove NAME, scmt clusters");
        }
        return Exit.DONE;
    }

    private String token(Context context) throws IOException {
        Optional<Console> console = Optional.ofNullable(System.console())
                .filter(any ->
                        tokenFile.toString().equals("-") && !context.screen().is(Screen.Trait.PIPED_IN));
        if (console.isPresent()) {
            return console.map(keys -> keys.readPassword("A token of that cluster: "))
                    .map(String::new)
                    .orElse("");
        }
        return TypedText.read(tokenFile, context.screen().in(), 4096);
    }
}
