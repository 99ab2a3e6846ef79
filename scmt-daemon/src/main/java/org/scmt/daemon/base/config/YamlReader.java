package org.scmt.daemon.base.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads a YAML file. Its messages never quote the file, which may hold passwords. */
public final class YamlReader {
    public static final int MAX_BYTES = 256 * 1024;
    private static final int MAX_DEPTH = 8;
    private static final int MAX_MARKS = 60_000;

    private final String name;
    private final ConfigErrors errors;

    private YamlReader(String name, ConfigErrors errors) {
        this.name = name;
        this.errors = errors;
    }

    static Yaml read(Path file, ConfigErrors errors) {
        try (InputStream in = Files.newInputStream(file)) {
            return read(file.toString(), in.readNBytes(MAX_BYTES + 1), errors);
        } catch (NoSuchFileException e) {
            return new Yaml.Blank(file.toString());
        } catch (IOException e) {
            errors.add(file.toString(), "cannot be read (" + e + ").");
            return new Yaml.Blank(file.toString());
        }
    }

    /** Returns a blank value after an error. */
    public static Yaml read(String name, byte[] bytes, ConfigErrors errors) {
        return read(name, bytes, MAX_BYTES, errors);
    }

    public static Yaml read(String name, byte[] bytes, int maxBytes, ConfigErrors errors) {
        YamlReader reader = new YamlReader(name, errors);
        if (bytes.length > maxBytes) {
            return reader.fault(name, "is larger than " + maxBytes / 1024 + " KiB. Is it the right file?");
        }
        // Each value takes several hundred bytes of memory.
        if (IntStream.range(0, bytes.length)
                        .filter(at -> ",:[{\n".indexOf(bytes[at]) >= 0)
                        .count()
                > MAX_MARKS) {
            return reader.fault(
                    name, "has more than " + MAX_MARKS + " lines, commas, colons and brackets. Is it the right file?");
        }
        LoaderOptions limits = new LoaderOptions();
        limits.setNestingDepthLimit(MAX_DEPTH);
        limits.setMaxAliasesForCollections(0);
        try {
            Node root = new org.yaml.snakeyaml.Yaml(limits).compose(new UnicodeReader(new ByteArrayInputStream(bytes)));
            return root == null ? new Yaml.Blank(name) : reader.convert(root);
        } catch (MarkedYAMLException e) {
            return reader.fault(reader.place(e.getProblemMark()), advice(e, new String(bytes, UTF_8)));
        } catch (YAMLException e) {
            return reader.fault(
                    name,
                    e.getCause() instanceof CharacterCodingException
                            ? "is not UTF-8 text. Save it as UTF-8."
                            : "holds control characters, aliases of lists or maps, or more than " + MAX_DEPTH
                                    + " levels. Write it as plain YAML.");
        }
    }

    private static String advice(MarkedYAMLException error, String text) {
        if (String.valueOf(error.getProblem()).contains("TAB")) {
            return "YAML allows no tab here. Indent with spaces.";
        }
        if (String.valueOf(error.getProblem()).contains("'@'")) {
            return "put quotes around a value that starts with @.";
        }
        if (text.contains("```")) {
            return "this is not valid YAML. Remove the lines with ```.";
        }
        if (text.contains("\u00a0")) {
            return "this is not valid YAML. The file has no-break spaces, as from a web page; type plain ones.";
        }
        return "this is not valid YAML. Check the indentation here and on the line before, and put quotes around a value that has punctuation.";
    }

    private Yaml convert(Node node) {
        String place = place(node.getStartMark());
        if (node.getAnchor() != null
                || node.getTag().isSecondary()
                || node.getTag().getValue().startsWith("!")) {
            return fault(place, "put quotes around a value that starts with ! or &.");
        }
        if (node instanceof ScalarNode scalar) {
            return scalar.isPlain() && scalar.getValue().isEmpty()
                    ? new Yaml.Blank(place)
                    : new Yaml.Scalar(place, scalar.getValue());
        }
        if (node instanceof SequenceNode sequence) {
            return new Yaml.Sequence(
                    place, sequence.getValue().stream().map(this::convert).toList());
        }
        List<Yaml.Entry> entries = new ArrayList<>();
        for (NodeTuple tuple : ((MappingNode) node).getValue()) {
            if (!(tuple.getKeyNode() instanceof ScalarNode key)) {
                return fault(place, "put quotes around a value that starts with { or [.");
            }
            entries.add(new Yaml.Entry(place(key.getStartMark()), key.getValue(), convert(tuple.getValueNode())));
        }
        return new Yaml.Mapping(place, entries);
    }

    private String place(@Nullable Mark mark) {
        return mark == null ? name : name + ":" + (mark.getLine() + 1);
    }

    private Yaml fault(String place, String message) {
        errors.add(place, message);
        return new Yaml.Blank(place);
    }
}
