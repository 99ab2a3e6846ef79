package org.scmt.daemon.base.config;

import java.util.List;
import org.scmt.daemon.base.common.Spelling;

/** A YAML value with its file and line. Scalars stay strings, so 0123 and no are not converted. */
public sealed interface Yaml {
    /** The file and the line. */
    String place();

    /** Nothing after the colon, or an empty file. */
    record Blank(String place) implements Yaml {}

    record Scalar(String place, String text) implements Yaml {
        @Override
        public String toString() {
            return "a value at " + place;
        }
    }

    record Sequence(String place, List<Yaml> items) implements Yaml {}

    record Mapping(String place, List<Entry> entries) implements Yaml {}

    /** One entry of a mapping. */
    record Entry(String place, String typedKey, Yaml value) {
        /** The key in lower case, with hyphens. */
        public String key() {
            return Spelling.key(typedKey);
        }
    }
}
