package org.scmt.daemon.rpc.web;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.scmt.invoked.Json;

/** Describes the API from the actions' own records, so that the two cannot differ. */
final class OpenApi {
    private final Map<String, Object> schemas = new TreeMap<>();

    private OpenApi() {}

    static String document() {
        OpenApi api = new OpenApi();
        Map<String, Object> paths = new LinkedHashMap<>();
        Endpoint.ALL.forEach(endpoint ->
                paths.put(endpoint.path(), Map.of(endpoint.reads() ? "get" : "post", api.operation(endpoint))));
        Map<String, Object> output = api.operation(Endpoint.OUTPUT);
        output.put(
                "responses",
                Map.of(
                        "200",
                        Map.of(
                                "description",
                                "Its bytes",
                                "content",
                                content(Exchange.BYTES, Map.of("type", "string", "format", "binary")))));
        paths.put(Endpoint.OUTPUT.path(), Map.of("get", output));
        Map<String, Object> xml = content("application/xml", Map.of("type", "string"));
        paths.put(
                Endpoint.BASE + "query",
                Map.of(
                        "post",
                        Map.of(
                                "operationId",
                                "query",
                                "summary",
                                "A node-monitor query in XML",
                                "requestBody",
                                Map.of("required", true, "content", xml),
                                "responses",
                                Map.of(
                                        "default",
                                        Map.of(
                                                "description",
                                                "A response, whose Status also reports failures",
                                                "content",
                                                xml)))));
        paths.put(
                "/metrics",
                Map.of(
                        "get",
                        Map.of(
                                "operationId", "prometheus",
                                "summary", "The latest metrics, for Prometheus",
                                "responses",
                                        Map.of(
                                                "200",
                                                Map.of(
                                                        "description",
                                                        "Its text format",
                                                        "content",
                                                        content("text/plain", Map.of("type", "string")))))));
        return Json.write(new TreeMap<>(Map.of(
                "openapi", "3.0.3",
                "info", Map.of("title", "SCMT", "version", "1"),
                "security", List.of(Map.of("token", List.of())),
                "paths", paths,
                "components",
                        Map.of(
                                "schemas",
                                api.schemas,
                                "securitySchemes",
                                Map.of("token", Map.of("type", "http", "scheme", "bearer"))))));
    }

    private Map<String, Object> operation(Endpoint endpoint) {
        Map<String, Object> operation = new TreeMap<>(Map.of(
                "operationId", endpoint.action().name(),
                "summary", endpoint.summary(),
                "responses",
                        Map.of(
                                "200",
                                        Map.of(
                                                "description",
                                                "Its items",
                                                "content",
                                                json(Map.of(
                                                        "type",
                                                        "array",
                                                        "items",
                                                        schema(endpoint.action().item())))),
                                "default",
                                        Map.of(
                                                "description",
                                                "Why not",
                                                "content",
                                                json(schema(Exchange.Fault.class))))));
        if (endpoint.reads()) {
            operation.put(
                    "parameters",
                    endpoint.arguments().stream()
                            .map(argument -> Map.of(
                                    "name",
                                    argument.getName(),
                                    "in",
                                    "query",
                                    "required",
                                    isNeeded(argument),
                                    "explode",
                                    false,
                                    "schema",
                                    schema(argument.getGenericType())))
                            .toList());
        } else {
            operation.put(
                    "requestBody",
                    Map.of("required", true, "content", json(object(endpoint.arguments(), OpenApi::isNeeded))));
        }
        return operation;
    }

    /** A list, number or flag may be left out. */
    private static boolean isNeeded(RecordComponent argument) {
        return argument.getType() == String.class && !isNullable(argument);
    }

    private static boolean isNullable(RecordComponent field) {
        return field.getAnnotatedType().isAnnotationPresent(Nullable.class);
    }

    private Map<String, Object> object(List<RecordComponent> fields, Predicate<RecordComponent> required) {
        Map<String, Object> properties = new LinkedHashMap<>();
        for (RecordComponent field : fields) {
            Map<String, Object> property = new TreeMap<>(schema(field.getGenericType()));
            if (isNullable(field)) {
                property.put("nullable", true);
            }
            properties.put(field.getName(), property);
        }
        List<String> names =
                fields.stream().filter(required).map(RecordComponent::getName).toList();
        return names.isEmpty()
                ? Map.of("type", "object", "properties", properties)
                : Map.of("type", "object", "properties", properties, "required", names);
    }

    private Map<String, Object> schema(Type type) {
        if (type instanceof ParameterizedType generic) {
            Type[] parts = generic.getActualTypeArguments();
            return parts.length == 1
                    ? Map.of("type", "array", "items", schema(parts[0]))
                    : Map.of("type", "object", "additionalProperties", schema(parts[1]));
        }
        Class<?> plain = (Class<?>) type;
        if (plain.isRecord()) {
            schemas.put(plain.getSimpleName(), object(List.of(plain.getRecordComponents()), field -> true));
            return Map.of("$ref", "#/components/schemas/" + plain.getSimpleName());
        }
        if (plain.isEnum()) {
            return Map.of(
                    "type",
                    "string",
                    "enum",
                    Arrays.stream(plain.getEnumConstants()).map(String::valueOf).toList());
        }
        return switch (plain.getSimpleName()) {
            case "int", "Integer", "long", "Long" -> Map.of("type", "integer");
            case "double", "Double" -> Map.of("type", "number", "nullable", !plain.isPrimitive());
            case "boolean" -> Map.of("type", "boolean");
            default -> Map.of("type", "string");
        };
    }

    private static Map<String, Object> json(Map<String, Object> schema) {
        return content("application/json", schema);
    }

    private static Map<String, Object> content(String type, Map<String, Object> schema) {
        return Map.of(type, Map.of("schema", schema));
    }
}
