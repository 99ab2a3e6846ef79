package org.scmt.sweep.plan;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.scmt.api.base.Text;
import org.scmt.invoked.Refusal;

/** A position in a plan's text. It skips blanks and comments, and builds errors with a line and a column. */
final class Cursor {
    private static final Pattern WORD = Pattern.compile("[^\\s;]*");

    private final String file;
    private final String text;
    private final Dialect dialect;
    private final int[] lineStarts;
    private int at;

    Cursor(String file, String typed) {
        this.file = file;
        // Normalize line ends to LF, and drop the blanks between a backslash and the end of its line.
        this.text = (typed.replace("\r\n", "\n").replace('\r', '\n') + (typed.endsWith("\n") ? "" : "\n"))
                .replaceAll("\\\\[ \t]++\n", "\\\\\n");
        this.dialect = Dialect.of(text);
        this.lineStarts = IntStream.range(0, text.length())
                .filter(index -> index == 0 || text.charAt(index - 1) == '\n')
                .toArray();
    }

    Dialect dialect() {
        return dialect;
    }

    boolean isClassic() {
        return dialect == Dialect.CLASSIC;
    }

    int position() {
        return at;
    }

    void moveTo(int position) {
        at = position;
    }

    boolean atEnd() {
        return at >= text.length();
    }

    char peek() {
        return atEnd() ? '\n' : text.charAt(at);
    }

    char next() {
        char next = peek();
        if (next == '\ufffd') {
            throw fault(at, "expected UTF-8 text; save the plan as UTF-8");
        }
        at = Math.min(at + 1, text.length());
        return next;
    }

    boolean take(String expected) {
        boolean found = text.startsWith(expected, at);
        at += found ? expected.length() : 0;
        return found;
    }

    /** What the pattern matches here, or nothing. The cursor stays. */
    String ahead(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(at, text.length());
        return matcher.lookingAt() ? matcher.group() : "";
    }

    String wordAhead() {
        return ahead(WORD);
    }

    boolean takeWord(String word) {
        return wordAhead().equals(word) && take(word);
    }

    String since(int start) {
        return text.substring(start, at);
    }

    /** Skips blanks and comments, up to the end of the line. */
    void skipBlanks() {
        while (true) {
            int start = at;
            if (peek() == '#' || (!isClassic() && text.startsWith("//", at))) {
                at = text.indexOf('\n', at);
            } else if (!isClassic() && take("/*")) {
                at = text.indexOf("*/", at) + 2;
                if (at < start + 2) {
                    throw fault(start, "expected */ to close this comment");
                }
            } else if (!(take(" ") || take("\t") || take("\f") || take("\\\n"))) {
                return;
            }
        }
    }

    void skipLines() {
        do {
            skipBlanks();
        } while (take("\n"));
    }

    void endLine() {
        skipBlanks();
        if (peek() != '\n') {
            throw expected("the end of the line");
        }
    }

    int lineOf(int position) {
        int found = Arrays.binarySearch(lineStarts, position);
        return found >= 0 ? found + 1 : -found - 1;
    }

    /** How far from the margin this is, with tab stops at every eighth column. */
    int indent() {
        return text.substring(lineStarts[lineOf(at) - 1], at)
                .chars()
                .reduce(0, (width, next) -> next == '\t' ? width / 8 * 8 + 8 : width + 1);
    }

    Refusal expected(String what) {
        String word = wordAhead().isEmpty() ? String.valueOf(peek()) : wordAhead();
        String found = atEnd()
                ? "the end of the file"
                : peek() == '\n' ? "the end of the line" : Text.quote(word.replace("\033", "\\e"));
        return fault(at, "expected " + what + ", but found " + found);
    }

    Refusal fault(int position, String message) {
        int place = Math.min(position, text.length() - 1);
        int line = lineOf(place);
        int column = text.codePointCount(lineStarts[line - 1], place) + 1;
        return Refusal.badInput(Text.line(file, 300) + ":" + line + ":" + column + ": " + message);
    }
}
