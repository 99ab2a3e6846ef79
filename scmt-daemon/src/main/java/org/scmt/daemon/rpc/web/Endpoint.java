package org.scmt.daemon.rpc.web;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.scmt.api.base.Text;
import org.scmt.api.http.HttpRoute;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.invoked.Action;
import org.scmt.invoked.Refusal;

/** A route, with its path and the types of its arguments. */
record Endpoint(Action<?, ?> action, boolean reads, String summary) {
    static final String BASE = "/api/v1/";

    static final List<Endpoint> ALL = HttpRoute.ALL.stream().map(Endpoint::new).toList();
    static final Endpoint OUTPUT = new Endpoint(HttpRoute.OUTPUT);

    Endpoint(HttpRoute route) {
        this(route.action(), route.reads(), route.summary());
    }

    String path() {
        return BASE + action.name();
    }

    /** Leaves out "follow", because an HTTP response must end. */
    List<RecordComponent> arguments() {
        return Arrays.stream(action.arguments().getRecordComponents())
                .filter(argument -> !argument.getName().equals("follow"))
                .toList();
    }

    /** Converts the query's strings to the types that the action takes. */
    Map<String, Object> typed(Map<String, String> query) {
        Map<String, Object> typed = new HashMap<>();
        Map<String, Type> types = new HashMap<>();
        arguments().forEach(argument -> types.put(argument.getName(), argument.getGenericType()));
        query.forEach((name, text) -> {
            Type type = types.get(name);
            if (type == null) {
                throw Refusal.badInput(
                        path() + " takes no " + Text.quote(name) + ". " + Spelling.suggest(name, types.keySet()));
            }
            typed.put(name, typed(text, type));
        });
        return typed;
    }

    private static Object typed(String text, Type type) {
        if (type instanceof ParameterizedType list) {
            return Stream.of(text.split(",", -1))
                    .map(item -> typed(item, list.getActualTypeArguments()[0]))
                    .toList();
        }
        if ((type.equals(int.class) || type.equals(Integer.class)) && text.matches("-?[0-9]{1,9}")) {
            return Integer.valueOf(text);
        }
        if (type.equals(boolean.class) && text.matches("true|false")) {
            return Boolean.valueOf(text);
        }
        return text;
    }
}
