package org.scmt.cli.nodes;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Mac;
import org.scmt.api.base.RecoveryKey;
import org.scmt.api.base.TypedText;
import org.scmt.api.nodes.NodeInfo;
import org.scmt.api.operations.MembershipCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.output.Table;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Print the password of a board's console.",
            "It works for the account scmt, and those that had a factory password."
        },
        footer = "%nExamples:%n  scmt password node-3%n  scmt password 00:1e:06:30:0a:03 --key-file recovery.txt")
public final class PasswordCommand implements Subcommand {
    private static final int MAX_KEY_BYTES = 1024;

    @Parameters(
            arity = "0..1",
            paramLabel = "NODES|MAC",
            description = "A node set, or a MAC, which needs no daemon. Default: all nodes.")
    @Nullable
    String nodes;

    @Option(
            names = "--key-file",
            paramLabel = "FILE",
            description = "A file with the recovery key of a lost master; - is standard input.")
    @Nullable
    Path keyFile;

    @Override
    public int run(Context context) throws IOException {
        RecoveryKey key = key(context);
        PrintWriter out = context.screen().out();
        Optional<Mac> mac = Optional.ofNullable(nodes).flatMap(Mac::tryParse);
        if (mac.isPresent()) {
            out.println(key.consolePassword(mac.get()));
            return Exit.DONE;
        }
        List<NodeInfo> found =
                context.list(MembershipCalls.NODES, new Arguments.Filter(Objects.toString(nodes, "@all"), null));
        if (found.size() == 1 && nodes != null) {
            out.println(key.consolePassword(Mac.parse(found.get(0).mac())));
            return Exit.DONE;
        }
        Table table = new Table("NAME", "MAC", "PASSWORD");
        found.forEach(node -> table.add(node.name(), node.mac(), key.consolePassword(Mac.parse(node.mac()))));
        table.print(out);
        return Exit.DONE;
    }

    private RecoveryKey key(Context context) throws IOException {
        if (keyFile != null) {
            return RecoveryKey.parse(TypedText.read(keyFile, context.screen().in(), MAX_KEY_BYTES));
        }
        Path own = context.layout().recoveryKey();
        if (context.isRemote() || !Files.isReadable(own)) {
            throw Refusal.badInput("Run this with sudo on the master, or give the recovery key with --key-file.");
        }
        return RecoveryKey.parse(Files.readString(own));
    }
}
