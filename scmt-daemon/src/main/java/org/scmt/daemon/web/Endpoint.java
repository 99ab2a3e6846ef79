package org.scmt.daemon.web;

import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.scmt.api.Actions;
import org.scmt.api.Text;
import org.scmt.daemon.common.Spelling;
import org.scmt.invoked.Action;
import org.scmt.invoked.Refusal;

/**
 * An action that is offered over HTTP, under /api/v1/ and its own name.
 *
 * @param reads whether it changes nothing, and so is a GET
 */
record Endpoint(Action<?, ?> action, boolean reads, String summary) {
    static final String BASE = "/api/v1/";

    /** Not those that stream, which are for Invoked. */
    static final List<Endpoint> ALL = List.of(
            get(Actions.NODES, "The boards, as in scmt nodes --json"),
            get(Actions.METRICS, "The latest metrics and the facts of the master and each node"),
            get(Actions.HISTORY, "Metrics over time, of one node or of the whole cluster"),
            get(Actions.EVENTS, "What happened, oldest first"),
            get(Actions.LOG, "The latest run of each step of a node"),
            get(Actions.PLUGINS, "The plugins and their state"),
            get(Actions.GROUPS, "What each @name stands for"),
            get(Actions.USERS, "The cluster's users"),
            get(Actions.ALERTS, "The alerts that are firing, or all that are kept"),
            get(Actions.ALERT_SETUP, "The rules, the silences, and the messages that wait"),
            get(Actions.BENCHMARK_RESULTS, "What the benchmarks found"),
            get(Actions.IDENTITY, "Whose token this is, and of which cluster"),
            post(Actions.APPROVE, "Let boards in"),
            post(Actions.RETRY, "Try failed steps and logins again"),
            post(Actions.REMOVE_DEVICE, "Take boards out"),
            post(Actions.DRAIN, "Give nodes no new work"),
            post(Actions.RESUME, "Let drained nodes be members again"),
            post(Actions.ADD_TO_GROUP, "Put nodes in a group"),
            post(Actions.REMOVE_FROM_GROUP, "Take nodes out of a group"),
            post(Actions.INSTALL_PLUGIN, "Install plugins, or change their settings"),
            post(Actions.UNINSTALL_PLUGIN, "Uninstall plugins"),
            post(Actions.SILENCE, "Send no alerts for a while"),
            post(Actions.UNSILENCE, "End silences"));

    private static Endpoint get(Action<?, ?> action, String summary) {
        return new Endpoint(action, true, summary);
    }

    private static Endpoint post(Action<?, ?> action, String summary) {
        return new Endpoint(action, false, summary);
    }

    String path() {
        return BASE + action.name();
    }

    /** An answer over HTTP has an end. */
    List<RecordComponent> arguments() {
        return Arrays.stream(action.arguments().getRecordComponents())
                .filter(argument -> !argument.getName().equals("follow"))
                .toList();
    }

    /** Gives a query's texts the types that the action takes. */
    Map<String, Object> typed(Map<String, String> query) {
        Map<String, Object> typed = new HashMap<>();
        query.forEach((name, text) -> typed.put(
                name,
                typed(
                        text,
                        arguments().stream()
                                .filter(argument -> argument.getName().equals(name))
                                .findAny()
                                .orElseThrow(() -> Refusal.badInput(path() + " takes no " + Text.quote(name) + ". "
                                        + Spelling.suggest(
                                                name,
                                                arguments().stream()
                                                        .map(RecordComponent::getName)
                                                        .toList())))
                                .getType())));
        return typed;
    }

    private static Object typed(String text, Class<?> type) {
        if (type == int.class && text.matches("-?[0-9]{1,9}")) {
            return Integer.valueOf(text);
        }
        if (type == boolean.class && text.matches("true|false")) {
            return Boolean.valueOf(text);
        }
        return type == List.class ? List.of(text.split(",", -1)) : text;
    }
}
