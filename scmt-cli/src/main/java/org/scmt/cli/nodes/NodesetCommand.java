package org.scmt.cli.nodes;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Text;
import org.scmt.api.base.TypedText;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.nodes.GroupInfo;
import org.scmt.api.operations.MembershipCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.JsonOption;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.output.Screen;
import org.scmt.invoked.Json;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Expand, fold or count node sets.",
            "Only a @group or a wildcard needs the daemon, and the names need not exist."
        },
        footer = "%nExamples:%n  scmt nodeset --expand 'node-[1-8/2]!node-3'%n  scmt nodeset --fold @up")
public final class NodesetCommand implements Subcommand {
    private static final int MAX_INPUT_BYTES = 8 * 1024 * 1024;

    @Parameters(paramLabel = "NODES", description = "Sets, which are joined. Default: standard input.")
    List<String> sets = new ArrayList<>();

    @Option(
            names = {"-e", "--expand"},
            description = "Print every name, with a space between.")
    boolean expand;

    @Option(
            names = {"-f", "--fold"},
            description = "Print the short form.")
    boolean fold;

    @Option(
            names = {"-c", "--count"},
            description = "Print the number of names.")
    boolean count;

    @Mixin
    JsonOption json = new JsonOption();

    private List<GroupInfo> groups = List.of();

    @Override
    public int run(Context context) throws IOException {
        if (Collections.frequency(List.of(expand, fold, count), true) != 1) {
            throw Refusal.badInput("Give one of --expand, --fold and --count.");
        }
        Set<String> names = new HashSet<>();
        for (String set : sets.isEmpty() ? piped(context.screen()) : sets) {
            names.addAll(NodeSets.expand(set, group -> membersOf(group, context)));
            if (names.size() > NodeSets.MAX_NAMES) {
                throw Refusal.badInput("Together the sets have more than 100,000 names.");
            }
        }
        Object result = expand ? NodeSets.sorted(names) : fold ? NodeSets.fold(names) : names.size();
        context.screen()
                .out()
                .println(json.wanted ? Json.write(result) : expand ? String.join(" ", NodeSets.sorted(names)) : result);
        return Exit.DONE;
    }

    private static List<String> piped(Screen screen) throws IOException {
        if (!screen.is(Screen.Trait.PIPED_IN)) {
            throw Refusal.badInput("Give a set, as in: scmt nodeset --expand 'node-[1-4]'");
        }
        return TypedText.read(Path.of("-"), screen.in(), MAX_INPUT_BYTES)
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
    }

    private List<String> membersOf(String name, Context context) {
        if (groups.isEmpty()) {
            groups = context.list(MembershipCalls.GROUPS, new Arguments.Nothing());
        }
        return groups.stream()
                .filter(group -> group.name().equalsIgnoreCase(name))
                .findAny()
                .orElseThrow(() ->
                        Refusal.badInput("There is no group " + Text.quote("@" + name) + ". See: scmt group list"))
                .nodes();
    }
}
