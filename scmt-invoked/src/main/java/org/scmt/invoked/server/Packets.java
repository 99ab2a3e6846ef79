package org.scmt.invoked.server;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.scmt.invoked.Json;
import org.scmt.invoked.Protocol;
import org.scmt.invoked.Refusal;
import org.scmt.invoked.Request;

/** Checks what a client sent. No message repeats a value, which may be a secret. */
public final class Packets {
    private static final String SHAPE = "A packet is one JSON object on one line, such as "
            + "{\"version\":1,\"token\":\"...\",\"action\":\"nodes\",\"arguments\":{}}.";

    /** Limits the input, because a three-byte value takes twenty times that once it is parsed. */
    private static final JsonFactory BOUNDED = JsonFactory.builder()
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxTokenCount(50_000).build())
            .build();

    private Packets() {}

    static Request request(byte[] bytes) {
        int lineEnd = 0;
        while (lineEnd < bytes.length && bytes[lineEnd] != '\n') {
            lineEnd++;
        }
        Map<String, Object> packet = packet(Arrays.copyOf(bytes, lineEnd));
        if (!Integer.valueOf(Protocol.VERSION).equals(packet.get("version"))) {
            throw bad("This daemon speaks protocol version " + Protocol.VERSION + " only. " + SHAPE);
        }
        if (!(packet.get("action") instanceof String action)) {
            throw bad("The packet names no action. " + SHAPE);
        }
        String token = packet.get("token") instanceof String text ? text : "";
        return new Request(
                Protocol.VERSION,
                token,
                action,
                Objects.requireNonNullElse(packet.get("arguments"), Map.of()),
                Arrays.copyOfRange(bytes, Math.min(lineEnd + 1, bytes.length), bytes.length));
    }

    /** An omitted list, number or flag is empty, 0 or false, so that old clients work with new arguments. */
    public static <A extends Record> A arguments(Request request, Class<A> type) {
        if (!(request.arguments() instanceof Map<?, ?> given)) {
            throw bad("The arguments are not an object. " + SHAPE);
        }
        try {
            return Json.CODEC.beanFrom(type, Json.write(complete(given, type, request.action())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Map<String, @Nullable Object> complete(Map<?, ?> given, Class<?> type, String action) {
        Map<String, @Nullable Object> complete = new LinkedHashMap<>();
        for (RecordComponent argument : type.getRecordComponents()) {
            Object value = given.get(argument.getName());
            if (value != null && !fits(value, argument.getGenericType())) {
                throw bad("The argument '" + argument.getName() + "' of " + action + " has the wrong type.");
            }
            complete.put(
                    argument.getName(),
                    value != null
                            ? completeWithin(value, argument.getGenericType(), action)
                            : whenAbsent(argument, action));
        }
        if (!complete.keySet().containsAll(given.keySet())) {
            throw bad(action + " takes only these arguments: " + complete.keySet() + ".");
        }
        return complete;
    }

    /** The records in a list follow the same rules as the arguments themselves. */
    private static Object completeWithin(Object value, Type type, String action) {
        if (value instanceof List<?> list
                && type instanceof ParameterizedType generic
                && generic.getActualTypeArguments()[0] instanceof Class<?> element
                && element.isRecord()) {
            return list.stream()
                    .map(one -> complete((Map<?, ?>) one, element, "an item of " + action))
                    .toList();
        }
        return value;
    }

    private static @Nullable Object whenAbsent(RecordComponent argument, String action) {
        Object empty = Map.of(
                        List.class, List.of(), Map.class, Map.of(), int.class, 0, long.class, 0L, boolean.class, false)
                .get(argument.getType());
        if (empty == null && !argument.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
            throw bad(action + " needs the argument '" + argument.getName() + "'.");
        }
        return empty;
    }

    private static boolean fits(@Nullable Object value, Type type) {
        if (type instanceof ParameterizedType generic) {
            Type[] parts = generic.getActualTypeArguments();
            Collection<?> elements =
                    value instanceof Map<?, ?> map ? map.values() : value instanceof List<?> list ? list : List.of();
            return fits(value, generic.getRawType())
                    && elements.stream().allMatch(element -> fits(element, parts[parts.length - 1]));
        }
        if (((Class<?>) type).isRecord()) {
            return value instanceof Map;
        }
        if (type.equals(long.class)) {
            return value instanceof Integer || value instanceof Long;
        }
        return type.equals(int.class)
                ? value instanceof Integer
                : type.equals(boolean.class) ? value instanceof Boolean : ((Class<?>) type).isInstance(value);
    }

    private static Map<String, Object> packet(byte[] line) {
        try {
            return Optional.ofNullable(object(line)).orElseThrow(() -> bad(SHAPE));
        } catch (IOException e) {
            throw bad(SHAPE);
        }
    }

    /** Reads one JSON object that a client sent, or JSON's null. */
    public static @Nullable Map<String, Object> object(byte[] json) throws IOException {
        try (JsonParser parser = BOUNDED.createParser(json)) {
            Map<String, Object> object = Json.CODEC.mapFrom(parser);
            if (parser.nextToken() != null) {
                throw new IOException("more follows the object");
            }
            return object;
        } catch (StreamConstraintsException e) {
            throw bad("A request may hold at most 50,000 values, 1,000 levels deep. Split it up.");
        }
    }

    private static Refusal bad(String message) {
        return new Refusal(Refusal.Code.BAD_PACKET, message);
    }
}
