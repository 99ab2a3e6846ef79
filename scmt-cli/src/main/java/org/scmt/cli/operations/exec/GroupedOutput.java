package org.scmt.cli.operations.exec;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.operations.RunItem;
import org.scmt.cli.base.output.Colour;
import org.scmt.cli.base.output.Screen;

/** Prints each different output once, under the nodes that gave it, or how it differs from the commonest. */
public final class GroupedOutput implements RemoteRun.Listener {
    private static final String RULE = "-".repeat(15);

    private final Screen screen;
    private final boolean asDifferences;
    private final PrefixedLines errors;
    private final OutputFiles outputFiles = OutputFiles.temporary();
    private final Map<String, MessageDigest> outputs = new LinkedHashMap<>();

    private record Group(List<String> nodes, Path output) {
        String title() {
            return NodeSets.fold(nodes) + (nodes.size() > 1 ? " (" + nodes.size() + ")" : "");
        }
    }

    public GroupedOutput(Screen screen, boolean asDifferences) {
        this.screen = screen;
        this.asDifferences = asDifferences;
        this.errors = new PrefixedLines(screen, true);
    }

    @Override
    public void begun(List<String> nodes) {
        nodes.forEach(node -> outputs.put(node, DigestUtils.getSha256Digest()));
    }

    @Override
    public void output(String node, boolean stderr, byte[] bytes) throws IOException {
        if (stderr) {
            errors.output(node, true, bytes);
        } else {
            outputFiles.append(node, bytes);
            requireNonNull(outputs.get(node)).update(bytes);
        }
    }

    @Override
    public RunItem.Ended ended(RunItem.Ended ended) throws IOException {
        // A node that never ran the command has no output to compare.
        if (ended.exit() == null && Files.size(outputFiles.fileOf(ended.node())) == 0) {
            outputs.remove(ended.node());
        }
        return errors.ended(ended);
    }

    @Override
    public void finish() throws IOException {
        Map<String, List<String>> alike = new LinkedHashMap<>();
        outputs.forEach((node, digest) -> alike.computeIfAbsent(
                        HexFormat.of().formatHex(digest.digest()), first -> new ArrayList<>())
                .add(node));
        List<Group> bunches = new ArrayList<>();
        for (List<String> nodes : alike.values()) {
            bunches.add(new Group(nodes, outputFiles.fileOf(nodes.get(0))));
        }
        bunches.sort(Comparator.comparing(group -> -group.nodes().size()));
        for (Group group : bunches) {
            if (!asDifferences) {
                printWhole(group);
            } else if (!group.equals(bunches.get(0))) {
                printDifferences(bunches.get(0), group);
            }
        }
        if (asDifferences && bunches.size() == 1) {
            screen.tell("No differences on " + NodeSets.fold(bunches.get(0).nodes()) + ".");
        }
    }

    private void printWhole(Group group) throws IOException {
        if (Files.size(group.output()) > 0) {
            screen.out().println(RULE + "\n" + screen.paintOut(Colour.NAME, group.title()) + "\n" + RULE);
            print(Files.newInputStream(group.output()));
        }
    }

    private void printDifferences(Group usual, Group other) throws IOException {
        print(new ProcessBuilder(
                        "diff",
                        "--unified",
                        "--label",
                        usual.title(),
                        "--label",
                        other.title(),
                        usual.output().toString(),
                        other.output().toString())
                .redirectErrorStream(true)
                .start()
                .getInputStream());
    }

    private void print(InputStream text) throws IOException {
        try (text) {
            PrefixedLines plain = new PrefixedLines(screen, false);
            byte last = '\n';
            for (byte[] piece = text.readNBytes(65_536); piece.length > 0; piece = text.readNBytes(65_536)) {
                plain.output("", false, piece);
                last = piece[piece.length - 1];
            }
            if (last != '\n') {
                plain.output("", false, new byte[] {'\n'});
            }
        }
    }

    @Override
    public void close() throws IOException {
        outputFiles.close();
    }
}
