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
    private static final Map<String, Object> TEXT = Map.of("type", "string");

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
                Map.of("200", response("Its bytes", Exchange.BYTES, Map.of("type", "string", "format", "binary"))));
        paths.put(Endpoint.OUTPUT.path(), Map.of("get", output));
        Map<String, Object> query = named("query", "A node-monitor query in XML");
        query.put("requestBody", Map.of("required", true, "content", content("application/xml", TEXT)));
        query.put(
                "responses",
                Map.of(
                        "default",
                        response("A response, whose Status also reports a failure", "application/xml", TEXT)));
        paths.put(Endpoint.BASE + "query", Map.of("post", query));
        Map<String, Object> metrics = named("prometheus", "The latest metrics, for Prometheus");
        metrics.put("responses", Map.of("200", response("Its text format", "text/plain", TEXT)));
        paths.put("/metrics", Map.of("get", metrics));
        Map<String, Object> schemes = Map.of("token", Map.of("type", "http", "scheme", "bearer"));
        return Json.write(new TreeMap<>(Map.of(
                "openapi", "3.0.3",
                "info", Map.of("title", "SCMT", "version", "1"),
                "security", List.of(Map.of("token", List.of())),
                "paths", paths,
                "components", Map.of("schemas", api.schemas, "securitySchemes", schemes))));
    }

    private Map<String, Object> operation(Endpoint endpoint) {
        Map<String, Object> operation = named(endpoint.action().name(), endpoint.summary());
        Map<String, Object> items =
                Map.of("type", "array", "items", schema(endpoint.action().item()));
        Map<String, Object> refusal = response("Why not", Exchange.JSON, schema(Exchange.Fault.class));
        operation.put("responses", Map.of("200", response("Its items", Exchange.JSON, items), "default", refusal));
        if (endpoint.reads()) {
            operation.put(
                    "parameters",
                    endpoint.arguments().stream().map(this::parameter).toList());
        } else {
            operation.put(
                    "requestBody",
                    Map.of(
                            "required",
                            true,
                            "content",
                            content(Exchange.JSON, object(endpoint.arguments(), OpenApi::isNeeded))));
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

    private Map<String, Object> parameter(RecordComponent argument) {
        Map<String, Object> parameter =
                new TreeMap<>(Map.of("name", argument.getName(), "in", "query", "explode", false));
        parameter.putAll(Map.of("required", isNeeded(argument), "schema", schema(argument.getGenericType())));
        return parameter;
    }

    private static Map<String, Object> named(String id, String summary) {
        return new TreeMap<>(Map.of("operationId", id, "summary", summary));
    }

    private static Map<String, Object> response(String description, String type, Map<String, Object> schema) {
        return Map.of("description", description, "content", content(type, schema));
    }

    private static Map<String, Object> content(String type, Map<String, Object> schema) {
        return Map.of(type, Map.of("schema", schema));
    }
}
