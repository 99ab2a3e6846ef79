package org.scmt.cli.app;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.scmt.api.base.Arguments;
import org.scmt.api.master.PluginName;
import org.scmt.api.nodes.GroupInfo;
import org.scmt.api.operations.MembershipCalls;
import org.scmt.api.operations.UserCalls;
import org.scmt.api.operations.UserInfo;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.connection.NoDaemon;
import org.scmt.invoked.Action;
import org.scmt.invoked.Refusal;
import picocli.CommandLine;

/** Finds shell completions for the last word, using the labels of the command's parameters. */
public record Completion(Context context, CommandLine.Model.CommandSpec root) {
    /** In a node set, the name that is being typed starts after the last operator. */
    private static final Pattern TYPED_SET = Pattern.compile(".*[,!&^](?![^\\[]*])");

    public List<String> offers(List<String> words) {
        String typed = words.get(words.size() - 1);
        return candidates(words, typed)
                .filter(candidate -> candidate.startsWith(typed))
                .distinct()
                .toList();
    }

    private Stream<String> candidates(List<String> words, String typed) {
        CommandLine command = root.subcommands().get(words.get(0));
        if (words.size() == 1 || words.get(0).equals("help")) {
            return Commands.all().keySet().stream();
        }
        if (command == null || words.subList(0, words.size() - 1).contains("--")) {
            return Stream.empty();
        }
        CommandLine.Model.CommandSpec spec = command.getCommandSpec();
        int position = 0;
        for (int at = 1; at < words.size() - 1; at++) {
            CommandLine.Model.OptionSpec option = spec.optionsMap().get(words.get(at));
            if (option == null) {
                position += words.get(at).startsWith("-") ? 0 : 1;
            } else if (option.arity().min() > 0 && ++at == words.size() - 1) {
                return values(option.paramLabel(), typed);
            }
        }
        int index = position;
        return typed.startsWith("-")
                ? spec.optionsMap().keySet().stream()
                : spec.positionalParameters().stream()
                        .filter(parameter -> parameter.index().contains(index))
                        .flatMap(parameter -> values(parameter.paramLabel(), typed));
    }

    private Stream<String> values(String label, String typed) {
        Matcher set = TYPED_SET.matcher(typed);
        String before = set.lookingAt() ? set.group() : "";
        return switch (label) {
            case "NODE" -> nodes();
            case "NODES", "NODES|MAC" ->
                Stream.concat(nodes(), groups().map(group -> "@" + group)).map(name -> before + name);
            case "GROUP" -> groups();
            case "PLUGIN" -> plugins();
            case "USER" -> ask(UserCalls.USERS).stream().map(UserInfo::name);
            case "ROLE" -> Stream.of("viewer", "user", "admin");
            default -> label.matches("[a-z_|-]+") ? Stream.of(label.split("\\|", -1)) : Stream.empty();
        };
    }

    private Stream<String> groups() {
        return Stream.concat(
                Stream.of("all", "up", "down"),
                ask(MembershipCalls.GROUPS).stream().map(GroupInfo::name));
    }

    /** A user who types "sudo scmt" has no token yet, but can read the master's list of hosts. */
    private Stream<String> nodes() {
        if (context.isRemote()) {
            return ask(MembershipCalls.GROUPS).stream().flatMap(group -> group.nodes().stream());
        }
        try {
            return Files.readAllLines(context.layout().data().resolve("state/core/dns-hosts")).stream()
                    .skip(1)
                    .map(line -> line.substring(line.indexOf(' ') + 1));
        } catch (IOException e) {
            return Stream.empty();
        }
    }

    private Stream<String> plugins() {
        return Stream.of(context.layout().share(), context.layout().etc())
                .flatMap(
                        top -> Stream.ofNullable(top.resolve("plugins").toFile().list())
                                .flatMap(Arrays::stream))
                .filter(PluginName::isValid)
                .sorted();
    }

    /** Ignores errors, because tab completion must not print them. */
    private <I extends Record> List<I> ask(Action<Arguments.Nothing, I> action) {
        try {
            return context.list(action, new Arguments.Nothing());
        } catch (Refusal | NoDaemon e) {
            return List.of();
        }
    }
}
