package org.scmt.sweep.plan;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A parsed and validated plan. Paths on root are relative to its directory. */
public record Plan(Dialect dialect, Path directory, Jobs jobs, Map<Task, List<Step>> tasks) {
    /** The most characters in a parameter's name. */
    public static final int MAX_NAME = 200;

    /** The names that one run of a task may substitute, and the variables that its commands get. */
    public record Scope(Map<String, String> values, Map<String, String> environment) {}

    public List<Step> steps(Task task) {
        return tasks.getOrDefault(task, List.of());
    }

    /**
     * The scope of one run of a task.
     *
     * @param job counts only for main
     * @param uname the node's system, release and machine, or nothing on root
     */
    public Scope scope(Task task, int job, List<String> uname) {
        Map<String, String> values = new LinkedHashMap<>();
        Map<String, String> exported = new LinkedHashMap<>();
        for (int fact = 0; dialect == Dialect.CLASSIC && fact < uname.size(); fact++) {
            values.put(Names.NODE.get(fact), uname.get(fact));
        }
        if (task == Task.MAIN) {
            String number = Integer.toString(job);
            Names.JOB.forEach(name -> values.put(name, number));
            exported.put("NIMROD_JOBINDEX", number);
            if (dialect == Dialect.CLASSIC) {
                values.put(Names.CLASSIC_JOB, number);
            }
        }
        List<String> own = jobs.valuesOf(task == Task.MAIN ? job : 1);
        for (int column = 0; column < own.size(); column++) {
            Parameter parameter = jobs.parameters().get(column);
            if (Names.offers(task, dialect, parameter)) {
                values.put(parameter.name(), own.get(column));
                exported.put("NIMROD_VAR_" + parameter.name(), own.get(column));
            }
        }
        return new Scope(values, dialect == Dialect.CLASSIC ? values : exported);
    }
}
