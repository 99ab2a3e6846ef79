package org.scmt.daemon.operations.clusterfile;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.config.Yaml;
import org.scmt.invoked.Json;

/** Makes the JSON Schema from ClusterFile. After a change there, copy target/schema.json over the shipped one. */
class SchemaTest {
    static final Map<String, Object> SCALAR = Map.of("type", List.of("string", "number", "boolean"));

    @Test
    void theShippedSchemaIsThatOfTheRecords() throws IOException {
        Map<String, Object> schema = new LinkedHashMap<>();
        schema.put("$schema", "http://json-schema.org/draft-07/schema#");
        schema.put("title", "SCMT cluster file");
        schema.putAll(schemaOf(ClusterFile.class));
        String text = Json.CODEC.with(JSON.Feature.PRETTY_PRINT_OUTPUT).asString(schema) + "\n";
        Files.writeString(Path.of("target/schema.json"), text);

        assertThat(Fixtures.PROJECT.resolve("examples/clusters/schema.json")).hasContent(text);
    }

    static Map<String, Object> schemaOf(Type type) {
        if (type instanceof ParameterizedType generic) {
            Type[] parts = generic.getActualTypeArguments();
            return parts.length == 1
                    ? oneOrList(schemaOf(parts[0]))
                    : sorted(Map.of("type", List.of("object", "null"), "additionalProperties", schemaOf(parts[1])));
        }
        if (type.equals(Yaml.Scalar.class)) {
            return SCALAR;
        }
        if (type.equals(NodeSetText.class)) {
            return oneOrList(SCALAR);
        }
        if (type.equals(Value.class)) {
            Map<String, Object> reference = object(sorted(Map.of("file", SCALAR, "env", SCALAR)), List.of());
            reference.putAll(Map.of("type", "object", "minProperties", 1, "maxProperties", 1));
            return Map.of("anyOf", List.of(SCALAR, reference));
        }
        Map<String, Object> properties = new LinkedHashMap<>();
        List<String> required = new ArrayList<>();
        for (RecordComponent component : ((Class<?>) type).getRecordComponents()) {
            Map<String, Object> property = sorted(schemaOf(component.getGenericType()));
            property.put("description", component.getAnnotation(Help.class).value());
            properties.put(ClusterFile.keyOf(component), property);
            if (ClusterFile.isRequired(component)) {
                required.add(ClusterFile.keyOf(component));
            }
        }
        return object(properties, required);
    }

    static Map<String, Object> object(Map<String, Object> properties, List<String> required) {
        return sorted(
                required.isEmpty()
                        ? Map.of(
                                "type",
                                List.of("object", "null"),
                                "properties",
                                properties,
                                "additionalProperties",
                                false)
                        : Map.of(
                                "type",
                                "object",
                                "properties",
                                properties,
                                "additionalProperties",
                                false,
                                "required",
                                required));
    }

    static Map<String, Object> oneOrList(Map<String, Object> item) {
        return Map.of("anyOf", List.of(sorted(Map.of("type", List.of("array", "null"), "items", item)), item));
    }

    static Map<String, Object> sorted(Map<String, Object> map) {
        return new TreeMap<>(map);
    }
}
