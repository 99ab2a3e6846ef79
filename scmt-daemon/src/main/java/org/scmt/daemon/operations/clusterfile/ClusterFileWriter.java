package org.scmt.daemon.operations.clusterfile;

import java.io.StringWriter;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.scmt.api.operations.ApplyCalls;
import org.scmt.daemon.base.config.Yaml.Scalar;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.nodes.CollectionNode;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Writes a ClusterFile as YAML, with each short entry on one line. */
public final class ClusterFileWriter {
    private static final String HEADER = """
            # yaml-language-server: $schema=/usr/share/scmt/examples/clusters/schema.json
            # Edit this file, and then run: sudo scmt apply FILE
            """;

    private static final int LONGEST_ON_ONE_LINE = 70;

    private ClusterFileWriter() {}

    public static String write(ClusterFile file) {
        DumperOptions options = new DumperOptions();
        options.setSplitLines(false);
        options.setIndicatorIndent(2);
        options.setIndentWithIndicator(true);
        StringWriter text = new StringWriter().append(HEADER);
        for (NodeTuple section : fieldsOf(file)) {
            Node value = section.getValueNode();
            ((CollectionNode<?>) value).setFlowStyle(FlowStyle.BLOCK);
            new org.yaml.snakeyaml.Yaml(options)
                    .serialize(new MappingNode(Tag.MAP, List.of(section), FlowStyle.BLOCK), text.append('\n'));
        }
        return text.toString();
    }

    private static Node node(Object value) {
        if (value instanceof Scalar scalar) {
            return scalar(scalar.text());
        } else if (value instanceof Value.Literal literal) {
            return node(literal.text());
        } else if (value instanceof NodeSetText set) {
            return scalar(set.text());
        } else if (value instanceof Value.External external) {
            ApplyCalls.Reference reference = external.reference();
            return mapping(
                    List.of(new NodeTuple(key(reference.variable() ? "env" : "file"), scalar(reference.name()))));
        } else if (value instanceof List<?> list) {
            List<Node> items = list.stream().map(ClusterFileWriter::node).toList();
            return new SequenceNode(Tag.SEQ, items, styleFor(items.stream()));
        } else if (value instanceof Map<?, ?> map) {
            return mapping(map.entrySet().stream()
                    .map(entry -> new NodeTuple(node(entry.getKey()), node(entry.getValue())))
                    .toList());
        }
        return mapping(fieldsOf((Record) value));
    }

    private static List<NodeTuple> fieldsOf(Record record) {
        List<NodeTuple> fields = new ArrayList<>();
        for (RecordComponent component : record.getClass().getRecordComponents()) {
            try {
                Object value = component.getAccessor().invoke(record);
                if (value != null) {
                    fields.add(new NodeTuple(key(ClusterFile.keyOf(component)), node(value)));
                }
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }
        return fields;
    }

    private static Node mapping(List<NodeTuple> entries) {
        return new MappingNode(
                Tag.MAP,
                entries,
                styleFor(entries.stream().flatMap(entry -> Stream.of(entry.getKeyNode(), entry.getValueNode()))));
    }

    private static FlowStyle styleFor(Stream<Node> parts) {
        return parts.mapToLong(ClusterFileWriter::width).sum() <= LONGEST_ON_ONE_LINE
                ? FlowStyle.FLOW
                : FlowStyle.BLOCK;
    }

    private static long width(Node node) {
        if (node instanceof ScalarNode scalar) {
            return scalar.getValue().contains("\n")
                    ? Integer.MAX_VALUE
                    : scalar.getValue().length() + 2L;
        }
        return node instanceof SequenceNode list
                ? list.getValue().stream().mapToLong(ClusterFileWriter::width).sum()
                : ((MappingNode) node)
                        .getValue().stream()
                                .mapToLong(entry -> width(entry.getKeyNode()) + width(entry.getValueNode()))
                                .sum();
    }

    /** As a text, "on" would get quotes, because YAML 1.1 also knows it as a truth value. */
    private static Node key(String name) {
        return new ScalarNode(name.equals("on") ? Tag.BOOL : Tag.STR, name, null, null, ScalarStyle.PLAIN);
    }

    private static Node scalar(String text) {
        Tag tag = text.matches("0|[1-9][0-9]{0,8}") ? Tag.INT : text.matches("true|false") ? Tag.BOOL : Tag.STR;
        // A block that ends with an empty line would take in the empty line after its section.
        ScalarStyle style = text.matches("(?s)@.*|(.*\n)?\n|.*[\\p{Cc}\\p{Zl}\\p{Zp}&&[^\n\t]].*|([0-9a-f]{2}:){5}..|")
                ? ScalarStyle.DOUBLE_QUOTED
                : text.contains("\n") ? ScalarStyle.LITERAL : ScalarStyle.PLAIN;
        return new ScalarNode(tag, text, null, null, style);
    }
}
