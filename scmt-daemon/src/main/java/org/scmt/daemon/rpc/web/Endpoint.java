package org.scmt.daemon.rpc.web;

import org.scmt.api.base.Actions;
import org.scmt.api.base.FindCalls;
import org.scmt.api.base.Text;
import org.scmt.api.batch.JobCalls;
import org.scmt.api.batch.SweepCalls;
import org.scmt.api.federation.ClusterCalls;
import org.scmt.api.recovery.StandbyCalls;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.invoked.Action;
import org.scmt.invoked.Refusal;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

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
            get(Actions.OWN_METRICS, "The metrics beyond the built-in ones that nodes have, or had"),
            get(Actions.EVENTS, "What happened, oldest first"),
            get(Actions.LOG, "The latest run of each step of a node"),
            get(Actions.PLUGINS, "The plugins and their state"),
            get(Actions.GROUPS, "What each @name stands for"),
            get(Actions.USERS, "The cluster's users"),
            get(Actions.ALERTS, "The alerts that are firing, or all that are kept"),
            get(Actions.ALERT_SETUP, "The rules, the silences, and the messages that wait"),
            get(Actions.BENCHMARK_RESULTS, "What the benchmarks found"),
            get(JobCalls.JOBS, "The jobs, as in scmt jobs --json"),
            get(JobCalls.PLAIN_JOBS, "The jobs of plain sbatch and srun that have not ended"),
            get(JobCalls.USAGE, "Core-hours, jobs and waiting time by user and queue"),
            get(JobCalls.USAGE_HISTORY, "The cores in use over time"),
            get(JobCalls.TAIL, "The end of what a job has printed"),
            get(JobCalls.QUEUES, "The queues"),
            get(SweepCalls.SWEEPS, "The sweeps"),
            get(SweepCalls.SWEEP, "One sweep"),
            get(SweepCalls.FAILED_JOBS, "Twenty of a sweep's failed jobs, with their parameters and last output"),
            get(FindCalls.OPEN_JOBS, "A page of the jobs that run or wait"),
            get(FindCalls.PLAIN_JOBS, "A page of the jobs of plain sbatch and srun"),
            get(FindCalls.ENDED_JOBS, "A page of the jobs that have ended, the latest first"),
            get(FindCalls.SWEEPS, "A page of the sweeps"),
            get(FindCalls.EVENTS, "A page of the events, the latest first"),
            get(FindCalls.CLEARED_ALERTS, "A page of the alerts that have cleared, the latest first"),
            get(Actions.PLAN_UNINSTALL, "The jobs and the data that uninstalling plugins would take with it"),
            get(JobCalls.POLICIES, "The nodes that have a policy, and what it says now"),
            get(ClusterCalls.CLUSTERS, "This cluster and those that it observes"),
            get(StandbyCalls.MASTERS, "The two masters, if this one is not alone"),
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
            post(JobCalls.SUBMIT, "Hand in a job"),
            post(JobCalls.CANCEL, "Cancel jobs"),
            post(ClusterCalls.RELAY, "Submit, list or cancel jobs in a cluster that this one observes"),
            post(SweepCalls.DRAFT, "Make a plan from parameters and a command, and list its jobs or start it"),
            post(SweepCalls.CONTINUE, "Run a sweep's unfinished and failed jobs"),
            post(SweepCalls.CANCEL, "Cancel a sweep"),
            post(JobCalls.SET_QUEUE, "Make a queue, or change one"),
            post(JobCalls.REMOVE_QUEUE, "Remove a queue"),
            post(JobCalls.SET_POLICY, "Give nodes a policy, or none"),
            post(Actions.SILENCE, "Send no alerts for a while"),
            post(Actions.UNSILENCE, "End silences"));

    /** Its answer is the bytes themselves, and no JSON. */
    static final Endpoint OUTPUT = get(JobCalls.OUTPUT, "All that a job has printed");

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
                                .getGenericType())));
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
