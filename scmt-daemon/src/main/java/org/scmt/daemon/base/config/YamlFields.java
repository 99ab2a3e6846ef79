package org.scmt.daemon.base.config;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.common.Spelling;

/** The entries of one YAML mapping, checked for unknown and repeated keys. */
public final class YamlFields {
    private final Map<String, Yaml> values = new LinkedHashMap<>();
    private final ConfigErrors errors;

    /** Any key is allowed if none are listed as known. */
    public YamlFields(Yaml yaml, Set<String> known, ConfigErrors errors) {
        this.errors = errors;
        if (yaml instanceof Yaml.Mapping mapping) {
            for (Yaml.Entry entry : mapping.entries()) {
                if (!known.isEmpty() && !known.contains(entry.key())) {
                    errors.add(entry.place(), unknown(entry, known));
                } else if (values.put(entry.key(), entry.value()) != null) {
                    errors.add(entry.place(), entry.key() + " is given twice. Keep one.");
                }
            }
        } else if (!(yaml instanceof Yaml.Blank)) {
            errors.add(yaml.place(), "expected lines of the form 'key: value', with a space after the colon.");
        }
    }

    /** The message does not quote a key with no value, which may be a mistyped line that holds a password. */
    static String unknown(Yaml.Entry entry, Set<String> known) {
        boolean safe = !(entry.value() instanceof Yaml.Blank)
                || Spelling.nearest(entry.key(), known).isPresent();
        return "unknown key" + (safe ? " " + Text.quote(entry.key()) : "") + ". "
                + Spelling.suggest(entry.key(), known);
    }

    public Set<String> keys() {
        return values.keySet();
    }

    public Yaml get(String key) {
        return values.getOrDefault(key, new Yaml.Blank(key));
    }

    public Optional<String> text(String key) {
        return text(key, get(key), errors);
    }

    public static Optional<String> text(String key, Yaml value, ConfigErrors errors) {
        if (value instanceof Yaml.Scalar scalar) {
            return Optional.of(scalar.text());
        }
        if (!(value instanceof Yaml.Blank)) {
            errors.add(value.place(), key + " takes one value. Put quotes around it if it has brackets or a colon.");
        }
        return Optional.empty();
    }
}
