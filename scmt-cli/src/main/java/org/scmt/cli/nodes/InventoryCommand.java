package org.scmt.cli.nodes;

import java.nio.file.Files;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Text;
import org.scmt.api.operations.MembershipCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.Subcommand;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Describe the nodes and groups for another tool.",
            "Ansible can also ask by itself: ansible -i /usr/share/scmt/bin/ansible-inventory"
        },
        footer =
                "%nExamples:%n  scmt inventory --format ssh_config > ~/.ssh/scmt.conf%n  scmt inventory --format clustershell > /etc/clustershell/groups.d/scmt.yaml")
public final class InventoryCommand implements Subcommand {
    @Option(names = "--format", paramLabel = "ansible|clustershell|ssh_config", description = "Default: ansible.")
    String format = "ansible";

    @Option(
            names = {"--list", "--json"},
            description = "All of Ansible's inventory, which is the default.")
    boolean list;

    @Option(names = "--host", paramLabel = "NODE", description = "Ansible's variables for one node.")
    @Nullable
    String host;

    @Override
    public int run(Context context) {
        Function<Inventory, String> writer = switch (format.toLowerCase(Locale.ROOT)) {
            case "ansible" -> inventory -> host == null ? inventory.forAnsible() : inventory.forAnsible(host);
            case "clustershell", "clush" -> Inventory::forClusterShell;
            case "ssh_config", "ssh-config", "ssh" -> Inventory::forSsh;
            default ->
                throw Refusal.badInput(Text.quote(format) + " is unknown. Use ansible, clustershell or ssh_config.");
        };
        if ((list || host != null) && !format.equalsIgnoreCase("ansible")) {
            throw Refusal.badInput("--list, --json and --host go with --format ansible.");
        }
        context.screen()
                .out()
                .println(writer.apply(new Inventory(
                        context.list(MembershipCalls.NODES, new Arguments.Filter(null, null)).stream()
                                .filter(node -> node.cluster() == null)
                                .filter(node -> node.name() != null)
                                .toList(),
                        context.list(MembershipCalls.GROUPS, new Arguments.Nothing()),
                        Optional.of(context.layout().privateKey())
                                .filter(key -> !context.isRemote() && Files.isReadable(key)))));
        return Exit.DONE;
    }
}
