package org.scmt.daemon.base.config;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.invoked.Refusal;

/** scmt.yaml and then conf.d, merged into one value for each dotted key. */
final class SettingsFiles {
    private final Set<String> known;
    private final ConfigErrors errors;
    private final Map<String, Yaml.Scalar> values = new HashMap<>();

    SettingsFiles(Path etc, Set<String> known, ConfigErrors errors) throws IOException {
        this.known = known;
        this.errors = errors;
        for (Path file : files(etc)) {
            // A full disk leaves a file empty. The defaults must not take over.
            if (isEmpty(file)) {
                errors.add(file.toString(), "is empty. Save it again, or delete it.");
            }
            Map<String, Yaml.Scalar> ofFile = new HashMap<>();
            flatten("", YamlReader.read(file, errors), ofFile);
            values.putAll(ofFile);
        }
    }

    /** If the parser refuses the value, the error is recorded and the default is used. */
    <T> T get(String key, String fallback, Function<String, T> parser) {
        Yaml.Scalar value = values.get(key);
        if (value != null) {
            try {
                return parser.apply(value.text());
            } catch (Refusal refusal) {
                errors.add(value.place(), key + ": " + withoutSecret(refusal.getMessage(), value.text()));
            }
        }
        return parser.apply(fallback);
    }

    /** Faults are logged. A value with a colon may be a URL, or may have swallowed the next line and its password. */
    private static String withoutSecret(String fault, String value) {
        return value.contains(":") && fault.contains("'")
                ? "the value has a colon, which does not belong there. Check this line, and the indentation of the next."
                : fault;
    }

    /** Returns the keys in a section whose key names the admin chooses. Such a section is known as SECTION.* or SECTION.*.* */
    List<String> namesUnder(String section, int most) {
        List<String> names = values.keySet().stream()
                .filter(key -> key.startsWith(section + "."))
                .map(key -> key.substring(section.length() + 1))
                .toList();
        if (names.size() > most) {
            errors.add(section, "it takes at most " + most + " entries.");
        }
        return names;
    }

    Optional<String> placeOf(String key) {
        return Optional.ofNullable(values.get(key)).map(Yaml::place);
    }

    static List<Path> files(Path etc) throws IOException {
        List<Path> files = new ArrayList<>(List.of(etc.resolve("scmt.yaml")));
        if (Files.isDirectory(etc.resolve("conf.d"))) {
            try (Stream<Path> entries = Files.list(etc.resolve("conf.d"))) {
                entries.filter(file -> file.getFileName().toString().matches("(?i)[^.].*\\.ya?ml"))
                        .sorted()
                        .forEach(files::add);
            }
        }
        return files;
    }

    static boolean isEmpty(Path file) {
        return Files.isRegularFile(file) && file.toFile().length() == 0;
    }

    private void flatten(String prefix, Yaml section, Map<String, Yaml.Scalar> into) {
        if (section instanceof Yaml.Mapping mapping) {
            mapping.entries()
                    .forEach(entry -> add(new Yaml.Entry(entry.place(), prefix + entry.key(), entry.value()), into));
        } else if (!(section instanceof Yaml.Blank)) {
            errors.add(
                    section.place(),
                    "expected " + (prefix.isEmpty() ? "" : "indented ")
                            + "lines of the form 'key: value', with a space after the colon.");
        }
    }

    private void add(Yaml.Entry entry, Map<String, Yaml.Scalar> into) {
        String key = entry.key();
        if (known.stream().anyMatch(other -> other.startsWith(key + "."))
                || known.contains(key.replaceFirst("[^.]*$", "*.*"))) {
            flatten(key + ".", entry.value(), into);
        } else if (known.contains(key)
                || known.contains(key.replaceFirst("[^.]*$", "*"))
                || known.contains(key.replaceFirst("[^.]*\\.[^.]*$", "*.*"))) {
            YamlFields.text(key, key.equals(AlertSettings.EMAIL) ? joined(entry.value()) : entry.value(), errors)
                    .ifPresent(text -> {
                        if (into.put(key, new Yaml.Scalar(entry.place(), text)) != null) {
                            errors.add(entry.place(), key + " is given twice in this file. Keep one.");
                        }
                    });
        } else {
            Set<String> alike = new HashSet<>(known);
            if (!key.contains(".") && entry.value() instanceof Yaml.Mapping) {
                alike = known.stream()
                        .map(other -> other.replaceFirst("\\..*", ""))
                        .collect(Collectors.toSet());
            }
            errors.add(entry.place(), YamlFields.unknown(entry, alike));
        }
    }

    /** A list of strings means the same as one comma-separated string. */
    private static Yaml joined(Yaml value) {
        return value instanceof Yaml.Sequence list && list.items().stream().allMatch(Yaml.Scalar.class::isInstance)
                ? new Yaml.Scalar(
                        list.place(),
                        list.items().stream()
                                .map(item -> ((Yaml.Scalar) item).text())
                                .collect(joining(",")))
                : value;
    }
}
