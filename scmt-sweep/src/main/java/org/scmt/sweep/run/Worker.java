package org.scmt.sweep.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.scmt.sweep.plan.Dialect;
import org.scmt.sweep.plan.Task;

/**
 * A worker that has sent the correct secret.
 *
 * @param uname its system, release and machine
 */
record Worker(WorkerConnection connection, String node, List<String> uname) {
    /** The name goes into paths and the journal. */
    private static final Pattern NODE = Pattern.compile("\\w[\\w.-]{0,252}");

    static Worker logInAndLink(WorkerConnection connection) {
        String node = connection.field();
        if (!NODE.matcher(node).matches()) {
            throw new WorkerLost("it gave no host name");
        }
        return new Worker(
                connection, node.intern(), List.of(connection.field(), connection.field(), connection.field()));
    }

    String ask(String... request) throws StepFailed {
        return connection.ask(List.of(request));
    }

    long slurmId() throws StepFailed {
        String id = ask("identify");
        if (!id.matches("[0-9]{1,18}")) {
            throw new WorkerLost("it gave no id");
        }
        return Long.parseLong(id);
    }

    void tell(String... request) {
        connection.tell(List.of(request));
    }

    /** Gives the task its directory and its environment. */
    void enter(Task task, Dialect dialect, Map<String, String> environment) throws StepFailed {
        List<String> request =
                new ArrayList<>(List.of("enter", task.toString(), dialect == Dialect.CLASSIC ? "inside" : "aside"));
        environment.forEach((name, value) -> request.add(name + "=" + value));
        connection.ask(request);
    }

    void run(Command command) throws StepFailed {
        launch("run", command);
    }

    /** Returns the output, as backquotes do. */
    String capture(Command command) throws StepFailed {
        return launch("capture", command).replaceFirst("\n+\\z", "");
    }

    private String launch(String verb, Command command) throws StepFailed {
        List<String> request = new ArrayList<>(
                List.of(verb, Integer.toString(command.variables().size())));
        command.variables().forEach((name, value) -> request.add(name + "=" + value));
        request.add(command.program());
        request.addAll(command.arguments());
        return connection.ask(request);
    }
}
