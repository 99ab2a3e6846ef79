package org.scmt.sweep.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.scmt.api.base.Text;

/** Reads one argument, path or command, and finds the names in it. */
final class TemplateParser {
    private static final Pattern REFERENCE = Pattern.compile("\\$([A-Za-z_]\\w*|\\{[A-Za-z_]\\w*})");
    private static final Pattern BLANKS = Pattern.compile("[ \t]*");
    private static final Pattern STATEMENT =
            Pattern.compile("((node:|root:)?(execute|substitute)|copy|onerror|(l|lp|sh)?exec|redirect|(end)?task)\\s");

    private final Cursor cursor;
    private final Set<String> known;
    private final List<Template.Part> parts = new ArrayList<>();
    private final StringBuilder literal = new StringBuilder();

    TemplateParser(Cursor cursor, Set<String> known) {
        this.cursor = cursor;
        this.known = known;
    }

    /** Reads up to the next blank outside quotes. An unknown name is an error. */
    Template word(String expectation) {
        int start = cursor.position();
        while (!Character.isWhitespace(cursor.peek())) {
            if (cursor.take("\\\n")) {
                cursor.moveTo(cursor.position() - 2);
                break;
            } else if (cursor.peek() == '"') {
                Strings.read(cursor, literal, () -> backquote() || name(true));
            } else if (!backquote() && !name(true)) {
                literal.append(bare());
            }
        }
        if (cursor.position() == start) {
            throw cursor.expected(expectation);
        }
        return finish();
    }

    /** The rest of the line, with the lines that continue it. Unknown names are left to the shell. */
    Template command(int indent) {
        cursor.take(cursor.ahead(BLANKS));
        int start = cursor.position();
        do {
            while (cursor.peek() != '\n') {
                if (cursor.take("\\\n")) {
                    cursor.take(cursor.ahead(BLANKS));
                    literal.append(' ');
                } else if (cursor.take("\\\\")) {
                    literal.append("\\\\");
                } else if (!name(false)) {
                    literal.append(cursor.next());
                }
            }
        } while (continues(indent));
        if (cursor.position() == start) {
            throw cursor.expected("a command");
        }
        return finish();
    }

    private boolean continues(int indent) {
        int end = cursor.position();
        cursor.skipLines();
        if (cursor.atEnd()
                || cursor.indent() <= indent
                || !cursor.ahead(STATEMENT).isEmpty()) {
            cursor.moveTo(end);
            return false;
        }
        literal.append(' ');
        return true;
    }

    private char bare() {
        char next = cursor.peek();
        if (!cursor.isClassic() && !Character.isLetterOrDigit(next) && "_./<>&?-".indexOf(next) < 0) {
            throw cursor.fault(
                    cursor.position(), "expected double quotes around a word with " + Text.quote(String.valueOf(next)));
        }
        return cursor.next();
    }

    private boolean name(boolean mustBeKnown) {
        if (cursor.peek() != '$') {
            return false;
        }
        int start = cursor.position();
        String spelling = cursor.ahead(REFERENCE);
        String name = spelling.replaceAll("[${}]", "");
        if (known.contains(name)) {
            cursor.take(spelling);
            add(new Template.Name(name, spelling));
            return true;
        }
        if (mustBeKnown && !name.isEmpty()) {
            throw cursor.fault(
                    start,
                    "expected a name that this task knows ("
                            + (known.isEmpty() ? "it knows none" : Text.line(String.join(", ", known), 300))
                            + "), but found " + Text.quote(spelling));
        }
        if (mustBeKnown && cursor.take("${")) {
            throw cursor.fault(start, "expected a name and } after ${");
        }
        return false;
    }

    private boolean backquote() {
        int start = cursor.position();
        if (!cursor.isClassic() || !cursor.take("`")) {
            return false;
        }
        TemplateParser inner = new TemplateParser(cursor, known);
        while (!cursor.take("`")) {
            if (cursor.peek() == '\n') {
                throw cursor.fault(start, "expected a ` to close this command");
            }
            if (!inner.name(false)) {
                inner.literal.append(cursor.next());
            }
        }
        add(new Template.Backquote(inner.finish()));
        return true;
    }

    private void add(Template.Part part) {
        endLiteral();
        parts.add(part);
    }

    private void endLiteral() {
        if (!literal.isEmpty()) {
            parts.add(new Template.Literal(literal.toString()));
            literal.setLength(0);
        }
    }

    private Template finish() {
        endLiteral();
        return new Template(List.copyOf(parts));
    }
}
