package org.scmt.daemon.recovery.backup;

import java.util.ArrayList;
import java.util.List;
import org.scmt.api.base.Text;

/** Keeps the first few lines, and counts the rest. */
final class TruncatedLines {
    private static final int SHOWN = 10;
    private static final int WIDTH = 300;

    private final List<String> first = new ArrayList<>();
    private long count;

    synchronized void add(String line) {
        if (count++ < SHOWN) {
            // Keep the end of the line: the cause comes after a name of any length.
            first.add(Text.line(
                    line.length() <= WIDTH
                            ? line
                            : line.substring(0, WIDTH / 2) + "..." + line.substring(line.length() - WIDTH / 3),
                    WIDTH));
        }
    }

    synchronized List<String> lines() {
        List<String> lines = new ArrayList<>(first);
        if (count > SHOWN) {
            lines.add("and " + (count - SHOWN) + " more");
        }
        return lines;
    }
}
