package org.scmt.daemon.operations.clusterfile;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Text;
import org.scmt.api.operations.ApplyCalls;
import org.scmt.daemon.base.config.ConfigErrors;
import org.scmt.daemon.base.config.Yaml;
import org.scmt.daemon.base.config.Yaml.Scalar;
import org.scmt.daemon.base.config.YamlFields;
import org.scmt.daemon.base.config.YamlReader;

/** Fills the records of ClusterFile from YAML. It checks the file's shape, and leaves out each part that has a fault. */
public final class ClusterFileReader {
    private final ConfigErrors errors;
    private final Set<ApplyCalls.Reference> references = new LinkedHashSet<>();

    public ClusterFileReader(ConfigErrors errors) {
        this.errors = errors;
    }

    public ClusterFile read(String name, byte[] bytes) {
        Yaml root = YamlReader.read(name, bytes, ApplyCalls.MAX_FILE_BYTES, errors);
        if (root instanceof Yaml.Blank && errors.isEmpty()) {
            errors.add(name, "is empty. For a file to start from, run: scmt export");
        }
        return record(ClusterFile.class, root).map(ClusterFile.class::cast).orElse(ClusterFile.EMPTY);
    }

    /** The files and variables that the cluster file names. */
    public Set<ApplyCalls.Reference> references() {
        return references;
    }

    private Optional<?> value(String key, Type type, Yaml yaml) {
        if (type instanceof ParameterizedType generic) {
            Type[] parts = generic.getActualTypeArguments();
            return Optional.of(parts.length == 1 ? list(key, parts[0], yaml) : map(key, parts[1], yaml));
        }
        if (type.equals(Scalar.class)) {
            return scalar(key, yaml);
        }
        if (type.equals(NodeSetText.class)) {
            return yaml instanceof Yaml.Sequence list
                    ? Optional.of(new NodeSetText(
                            yaml.place(),
                            list.items().stream()
                                    .flatMap(item -> scalar(key, item).stream())
                                    .map(Scalar::text)
                                    .collect(joining(","))))
                    : scalar(key, yaml).map(set -> new NodeSetText(set.place(), set.text()));
        }
        if (type.equals(Value.class)) {
            return yaml instanceof Yaml.Mapping
                    ? external(yaml)
                    : scalar(key, yaml).map(Value.Literal::new);
        }
        return record((Class<?>) type, yaml);
    }

    private Optional<Scalar> scalar(String key, Yaml yaml) {
        if (yaml instanceof Yaml.Blank) {
            errors.add(yaml.place(), key + " has no value. Give one, or \"\" for an empty one, or remove it.");
        }
        return YamlFields.text(key, yaml, errors).map(text -> new Scalar(yaml.place(), text));
    }

    private Optional<Value> external(Yaml yaml) {
        YamlFields fields = new YamlFields(yaml, Set.of("file", "env"), errors);
        if (fields.keys().size() != 1) {
            errors.add(
                    yaml.place(),
                    "write a text, {file: PATH} or {env: NAME}. Put quotes around a text that starts with {.");
            return Optional.empty();
        }
        String key = fields.keys().iterator().next();
        return scalar(key, fields.get(key)).map(name -> {
            ApplyCalls.Reference reference = new ApplyCalls.Reference(name.text(), key.equals("env"));
            references.add(reference);
            return new Value.External(yaml.place(), reference);
        });
    }

    /** One item needs no list around it. */
    private List<?> list(String key, Type type, Yaml yaml) {
        List<Yaml> items = yaml instanceof Yaml.Sequence list
                ? list.items()
                : yaml instanceof Yaml.Blank ? List.of() : List.of(yaml);
        return items.stream()
                .flatMap(item -> value("an item of " + key, type, item).stream())
                .toList();
    }

    private Map<Scalar, ?> map(String key, Type type, Yaml yaml) {
        Map<Scalar, Object> entries = new LinkedHashMap<>();
        if (yaml instanceof Yaml.Mapping mapping) {
            Set<String> seen = new HashSet<>();
            for (Yaml.Entry entry : mapping.entries()) {
                String name = entry.typedKey().strip();
                if (seen.add(name.toLowerCase(Locale.ROOT))) {
                    value(Text.quote(name), type, entry.value())
                            .ifPresent(value -> entries.put(new Scalar(entry.place(), name), value));
                } else {
                    errors.add(entry.place(), Text.quote(name) + " is given twice. Keep one.");
                }
            }
        } else if (!(yaml instanceof Yaml.Blank)) {
            errors.add(yaml.place(), key + " takes indented lines of the form 'name: value', with no hyphen in front.");
        }
        return entries;
    }

    private Optional<?> record(Class<?> type, Yaml yaml) {
        RecordComponent[] components = type.getRecordComponents();
        List<String> keys = Arrays.stream(components).map(ClusterFile::keyOf).toList();
        if (yaml instanceof Scalar || yaml instanceof Yaml.Sequence) {
            errors.add(
                    yaml.place(),
                    "expected 'key: value' here, with a space after the colon. The keys are " + String.join(", ", keys)
                            + ".");
            return Optional.empty();
        }
        YamlFields fields = new YamlFields(yaml, Set.copyOf(keys), errors);
        @Nullable Object[] values = new Object[components.length];
        boolean whole = true;
        for (int at = 0; at < components.length; at++) {
            String key = keys.get(at);
            boolean required = ClusterFile.isRequired(components[at]);
            if (fields.keys().contains(key)) {
                values[at] = value(key, components[at].getGenericType(), fields.get(key))
                        .orElse(null);
            } else if (required) {
                errors.add(yaml.place(), "the key " + key + " is missing.");
            }
            whole &= values[at] != null || !required;
        }
        try {
            return whole ? Optional.of(type.getDeclaredConstructors()[0].newInstance(values)) : Optional.empty();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
