package org.scmt.sweep.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads a task's statements, up to and including its "endtask". */
final class TaskParser {
    private final Cursor cursor;
    private final Task task;
    private final Set<String> known;

    TaskParser(Cursor cursor, Task task, Set<String> known) {
        this.cursor = cursor;
        this.task = task;
        this.known = known;
    }

    List<Step> read() {
        List<Step> steps = new ArrayList<>();
        boolean optional = false;
        for (cursor.skipLines(); !cursor.takeWord("endtask"); cursor.skipLines()) {
            int start = cursor.position();
            if (cursor.takeWord("onerror")) {
                optional = choice("fail", "ignore").equals("ignore");
            } else {
                Statement statement = cursor.isClassic() ? classic() : modern();
                String text = cursor.since(start).strip().replaceAll("\\\\?\n\\s*", " ");
                steps.add(new Step(cursor.lineOf(start), text, optional, statement));
            }
            cursor.endLine();
        }
        cursor.endLine();
        return List.copyOf(steps);
    }

    private Statement classic() {
        int indent = cursor.indent();
        if (cursor.takeWord("root:execute") || (task.isOnRoot() && cursor.takeWord("execute"))) {
            return new Statement.Shell(true, new TemplateParser(cursor, known).command(indent));
        } else if (task.isOnRoot()) {
            throw cursor.expected("root:execute, onerror or endtask, as " + task + " has no node");
        } else if (cursor.takeWord("node:execute") || cursor.takeWord("execute")) {
            return new Statement.Shell(false, new TemplateParser(cursor, known).command(indent));
        } else if (cursor.takeWord("node:substitute") || cursor.takeWord("substitute")) {
            return new Statement.Substitute(nodeFile("the file to read"), nodeFile("the file to write"));
        } else if (cursor.takeWord("copy")) {
            return copy();
        }
        throw cursor.expected("a classic statement (copy, node:execute, root:execute, substitute, onerror) or endtask");
    }

    private Statement modern() {
        if (cursor.takeWord("exec")) {
            List<Template> words = words("a program");
            return new Statement.Exec(true, words.get(0), words);
        } else if (cursor.takeWord("lexec")) {
            return new Statement.Exec(false, word("a program"), words("its argv[0]"));
        } else if (cursor.takeWord("lpexec")) {
            return new Statement.Exec(true, word("a program"), words("its argv[0]"));
        } else if (cursor.takeWord("shexec")) {
            return new Statement.Shell(false, word("a command in double quotes"));
        } else if (cursor.takeWord("redirect")) {
            return redirect();
        } else if (cursor.takeWord("copy")) {
            return copy();
        }
        throw cursor.expected(
                "a statement of the new dialect (copy, exec, lexec, lpexec, shexec, redirect, onerror) or endtask");
    }

    private Statement redirect() {
        String stream = choice("stdout", "stderr");
        String how = choice("to", "append", "off");
        if (how.equals("append")) {
            choice("to");
        }
        return new Statement.Redirect(stream, how.equals("append"), how.equals("off") ? null : nodeFile("a file"));
    }

    private Statement copy() {
        Statement.Place source = place("what to copy");
        cursor.skipBlanks();
        int start = cursor.position();
        Statement.Place destination = place("where to copy it");
        if (source.onRoot() && destination.onRoot()) {
            throw cursor.fault(
                    start,
                    "expected node: before one of the paths, as both are on root"
                            + (cursor.isClassic()
                                    ? " in a classic plan, which is one with a ; after a parameter or with execute"
                                    : ""));
        }
        return new Statement.Copy(source, destination);
    }

    private Statement.Place place(String expectation) {
        cursor.skipBlanks();
        boolean onRoot = cursor.take("root:") || (!cursor.take("node:") && cursor.isClassic());
        return new Statement.Place(onRoot, new TemplateParser(cursor, known).word(expectation));
    }

    private Template nodeFile(String expectation) {
        cursor.skipBlanks();
        if (cursor.wordAhead().startsWith("root:")) {
            throw cursor.expected("a file on the node");
        }
        cursor.take("node:");
        return new TemplateParser(cursor, known).word(expectation);
    }

    private Template word(String expectation) {
        cursor.skipBlanks();
        return new TemplateParser(cursor, known).word(expectation);
    }

    private List<Template> words(String first) {
        List<Template> words = new ArrayList<>();
        do {
            words.add(word(first));
            cursor.skipBlanks();
        } while (cursor.peek() != '\n');
        return List.copyOf(words);
    }

    private String choice(String... words) {
        cursor.skipBlanks();
        for (String word : words) {
            if (cursor.takeWord(word)) {
                return word;
            }
        }
        throw cursor.expected("'" + String.join("' or '", words) + "'");
    }
}
