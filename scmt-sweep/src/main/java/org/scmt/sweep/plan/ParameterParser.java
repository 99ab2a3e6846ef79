package org.scmt.sweep.plan;

import java.util.Set;
import java.util.regex.Pattern;

/** Reads what follows the word "parameter". */
final class ParameterParser {
    private static final Pattern NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]{0," + (Plan.MAX_NAME - 1) + "}");

    private final Cursor cursor;
    private final DomainParser domains;

    ParameterParser(Cursor cursor) {
        this.cursor = cursor;
        this.domains = new DomainParser(cursor);
    }

    Declaration read(Set<String> taken) {
        domains.skip();
        String name = cursor.wordAhead();
        if (!NAME.matcher(name).matches()) {
            throw cursor.expected("a name of letters, digits and _ that starts with no digit");
        }
        if (taken.contains(name) || Names.JOB.contains(name)) {
            throw cursor.fault(
                    cursor.position(),
                    "expected another name, since '" + name + "' is " + (taken.contains(name) ? "taken" : "reserved"));
        }
        cursor.take(name);
        if (domains.keyword("label")) {
            domains.skip();
            Strings.read(cursor);
        }
        Type type = type();
        domains.skip();
        int position = cursor.position();
        Declaration declaration = new Declaration(name, type, domains.read(type), position);
        end();
        return declaration;
    }

    private Type type() {
        domains.skip();
        for (Type type : Type.values()) {
            if ((type != Type.FROMFILE || cursor.isClassic()) && domains.keyword(type.toString())) {
                return type;
            }
        }
        throw cursor.expected(
                cursor.isClassic()
                        ? "a type: integer, float, text, files or fromfile"
                        : "a type of the new dialect: integer, float, text or files");
    }

    private void end() {
        if (!cursor.isClassic()) {
            cursor.endLine();
            return;
        }
        int end = cursor.position();
        domains.skip();
        if (!cursor.take(";")) {
            // Report a missing semicolon on its own line, not on the next.
            if (cursor.atEnd() || cursor.lineOf(cursor.position()) > cursor.lineOf(end)) {
                throw cursor.fault(end, "expected ';' to end the parameter");
            }
            throw cursor.expected("';' to end the parameter");
        }
    }
}
