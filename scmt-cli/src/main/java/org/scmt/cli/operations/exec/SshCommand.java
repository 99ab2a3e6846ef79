package org.scmt.cli.operations.exec;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.ShellWords;
import org.scmt.api.base.UserName;
import org.scmt.api.nodes.NodeInfo;
import org.scmt.api.operations.MembershipCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.OptionsFirst;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.output.Screen;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Open a shell on a node: root's with sudo, and otherwise your own.",
        footer = "%nExamples:%n  scmt ssh node-3%n  scmt ssh node-3 htop",
        modelTransformer = OptionsFirst.class)
public final class SshCommand implements Subcommand {
    @Parameters(index = "0", paramLabel = "NODE", description = "A node's name.")
    String node;

    @Parameters(index = "1..*", paramLabel = "COMMAND", description = "Run this instead of a shell, as exec would.")
    List<String> command = new ArrayList<>();

    @Option(
            names = {"-l", "--user"},
            paramLabel = "USER",
            description = "Log in as this account.")
    @Nullable
    String user;

    @Override
    public int run(Context context) throws IOException {
        if (context.isRemote()) {
            throw Refusal.badInput("Only the master reaches the nodes. Log in to it first, or use: scmt exec");
        }
        List<NodeInfo> found = context.list(MembershipCalls.NODES, new Arguments.Filter(node, null));
        if (found.size() != 1 || found.get(0).name() == null) {
            throw Refusal.badInput("Name one node. For several, use: scmt exec");
        }
        if (found.get(0).health().isSilent()) {
            throw Refusal.failed(found.get(0).name() + " is down. Check its power and its cable.");
        }
        List<String> ssh = new ArrayList<>(List.of("ssh", "-o", "LogLevel=ERROR", "-o", "ConnectTimeout=10"));
        // The master's list has every node's key. A personal one would go stale with each new card.
        ssh.addAll(List.of("-o", "StrictHostKeyChecking=yes", "-o", "UserKnownHostsFile=/dev/null"));
        if (context.screen().isTerminal(false) && !context.screen().is(Screen.Trait.PIPED_IN)) {
            ssh.add("-t");
        }
        ssh.addAll(
                login(context.layout().privateKey(), requireNonNull(found.get(0).ip())));
        return new ProcessBuilder(ssh).inheritIO().start().onExit().join().exitValue();
    }

    private List<String> login(Path masterKey, String address) {
        List<String> given = command.subList(command.indexOf("--") == 0 ? 1 : 0, command.size());
        List<String> words = given.size() == 1 ? List.of("bash", "-c", given.get(0)) : given;
        String account = user == null ? null : UserName.parse(user);
        if (!Files.isReadable(masterKey)) {
            return List.of((account == null ? "" : account + "@") + address, ShellWords.quote(words));
        }
        List<String> sudo = List.of(
                "sudo", "-u", account == null ? "root" : account, words.isEmpty() ? "--login" : "--set-home", "--");
        return List.of(
                "-i",
                masterKey.toString(),
                "-o",
                "IdentitiesOnly=yes",
                "scmt@" + address,
                "cd / && "
                        + ShellWords.quote(
                                Stream.concat(sudo.stream(), words.stream()).toList()));
    }
}
