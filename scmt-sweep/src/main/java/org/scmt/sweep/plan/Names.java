package org.scmt.sweep.plan;

import java.math.BigInteger;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Which names a task may substitute. */
final class Names {
    static final List<String> JOB = List.of("jobname", "jobindex");
    static final String CLASSIC_JOB = "ENFJOBNAME";
    /** In the order of uname -s -r -m. */
    static final List<String> NODE = List.of("OS", "OSRELEASE", "MACHINE");

    private Names() {}

    static Set<String> offered(Task task, Dialect dialect, List<Parameter> parameters) {
        Set<String> names = new LinkedHashSet<>();
        parameters.stream()
                .filter(parameter -> offers(task, dialect, parameter))
                .forEach(p -> names.add(p.name()));
        if (task == Task.MAIN) {
            names.addAll(JOB);
        }
        if (dialect == Dialect.CLASSIC && task == Task.MAIN) {
            names.add(CLASSIC_JOB);
        }
        if (dialect == Dialect.CLASSIC && !task.isOnRoot()) {
            names.addAll(NODE);
        }
        return names;
    }

    static boolean offers(Task task, Dialect dialect, Parameter parameter) {
        return task == Task.MAIN
                || (dialect == Dialect.CLASSIC && parameter.values().count().equals(BigInteger.ONE));
    }
}
