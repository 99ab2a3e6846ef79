package org.scmt.sweep.plan;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.scmt.invoked.Refusal;

/** Parses a whole plan. An error is a Refusal that names the file, the line and the column. */
public final class PlanParser {
    public static final int MAX_BYTES = 4 << 20;
    private static final int MAX_PARAMETERS = 1000;

    private final Cursor cursor;

    private PlanParser(Cursor cursor) {
        this.cursor = cursor;
    }

    /** The file is not read. It only names the plan in errors, and is the base for relative paths. */
    public static Plan parse(Path file, String text, Overrides overrides) throws IOException {
        PlanParser parser = new PlanParser(new Cursor(file.toString(), text));
        Path directory = file.toAbsolutePath().resolveSibling("");
        Map<String, Declaration> declarations = parser.declarations();
        overrides.check(declarations.keySet());
        List<Parameter> parameters = new ArrayList<>();
        for (Declaration declaration : declarations.values()) {
            parameters.add(parser.resolve(declaration, overrides.domainOf(declaration), directory));
        }
        return new Plan(parser.cursor.dialect(), directory, new Jobs(parameters), parser.tasks(parameters));
    }

    private Map<String, Declaration> declarations() {
        Map<String, Declaration> declarations = new LinkedHashMap<>();
        ParameterParser parser = new ParameterParser(cursor);
        for (cursor.skipLines(); cursor.takeWord("parameter"); cursor.skipLines()) {
            if (declarations.size() == MAX_PARAMETERS) {
                throw cursor.fault(cursor.position(), "expected at most " + MAX_PARAMETERS + " parameters");
            }
            Declaration declaration = parser.read(declarations.keySet());
            declarations.put(declaration.name(), declaration);
        }
        if (cursor.wordAhead().matches("variable|jobs")) {
            throw cursor.expected("a plan with 'parameter' and 'task', not a run file");
        }
        if (!cursor.wordAhead().equals("task")) {
            throw cursor.expected("'parameter' or 'task main'");
        }
        return declarations;
    }

    private Parameter resolve(Declaration declaration, Domain domain, Path directory) throws IOException {
        try {
            return new Parameter(declaration.name(), domain.resolve(directory));
        } catch (Refusal e) {
            throw cursor.fault(
                    declaration.position(), "expected values for " + declaration.name() + ": " + e.getMessage());
        }
    }

    private Map<Task, List<Step>> tasks(List<Parameter> parameters) {
        Map<Task, List<Step>> tasks = new EnumMap<>(Task.class);
        for (; !cursor.atEnd(); cursor.skipLines()) {
            if (!cursor.takeWord("task")) {
                throw cursor.expected(
                        cursor.wordAhead().equals("parameter") ? "'task', as parameters come first" : "'task'");
            }
            cursor.skipBlanks();
            int start = cursor.position();
            Task task = taskName();
            if (tasks.containsKey(task)) {
                throw cursor.fault(start, "expected only one task " + task);
            }
            cursor.endLine();
            tasks.put(task, new TaskParser(cursor, task, Names.offered(task, cursor.dialect(), parameters)).read());
        }
        if (!tasks.containsKey(Task.MAIN)) {
            throw cursor.expected("'task main'");
        }
        return tasks;
    }

    private Task taskName() {
        for (Task task : Task.values()) {
            if ((cursor.isClassic() || !task.isOnRoot()) && cursor.takeWord(task.toString())) {
                return task;
            }
        }
        throw cursor.expected(
                cursor.isClassic()
                        ? "main, nodestart, rootstart or rootfinish"
                        : "main or nodestart, as this plan is in the new dialect");
    }
}
