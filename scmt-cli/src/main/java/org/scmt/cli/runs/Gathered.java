package org.scmt.cli.runs;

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
import org.scmt.api.RunItem;
import org.scmt.api.nodeset.NodeSets;
import org.scmt.cli.output.Colour;
import org.scmt.cli.output.Screen;

/** Prints each different output once, under the nodes that gave it, or how it differs from the commonest. */
public final class Gathered implements RemoteRun.Listener {
    private static final String RULE = "-".repeat(15);

    private final Screen screen;
    private final boolean asDifferences;
    private final Lines errors;
    private final Captures captures = Captures.temporary();
    private final Map<String, MessageDigest> outputs = new LinkedHashMap<>();

    private record Bunch(List<String> nodes, Path output) {
        String title() {
            return NodeSets.fold(nodes) + (nodes.size() > 1 ? " (" + nodes.size() + ")" : "");
        }
    }

    public Gathered(Screen screen, boolean asDifferences) {
        this.screen = screen;
        this.asDifferences = asDifferences;
        this.errors = new Lines(screen, true);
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
            captures.append(node, bytes);
            requireNonNull(outputs.get(node)).update(bytes);
        }
    }

    @Override
    public RunItem.Ended ended(RunItem.Ended ended) throws IOException {
        // A node that never ran it has nothing to compare.
        if (ended.exit() == null && Files.size(captures.fileOf(ended.node())) == 0) {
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
        List<Bunch> bunches = new ArrayList<>();
        for (List<String> nodes : alike.values()) {
            bunches.add(new Bunch(nodes, captures.fileOf(nodes.get(0))));
        }
        bunches.sort(Comparator.comparing(bunch -> -bunch.nodes().size()));
        for (Bunch bunch : bunches) {
            if (!asDifferences) {
                printWhole(bunch);
            } else if (!bunch.equals(bunches.get(0))) {
                printDifferences(bunches.get(0), bunch);
            }
        }
        if (asDifferences && bunches.size() == 1) {
            screen.tell("No differences on " + NodeSets.fold(bunches.get(0).nodes()) + ".");
        }
    }

    private void printWhole(Bunch bunch) throws IOException {
        if (Files.size(bunch.output()) > 0) {
            screen.out().println(RULE + "\n" + screen.paintOut(Colour.NAME, bunch.title()) + "\n" + RULE);
            print(Files.newInputStream(bunch.output()));
        }
    }

    private void printDifferences(Bunch usual, Bunch other) throws IOException {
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
            Lines plain = new Lines(screen, false);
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
        captures.close();
    }
}
