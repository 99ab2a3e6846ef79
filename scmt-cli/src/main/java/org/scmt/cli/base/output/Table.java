package org.scmt.cli.base.output;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Columns as wide as their contents. An empty cell shows a dash, so that awk can count fields. */
public final class Table {
    private final List<String[]> rows = new ArrayList<>();
    private final int[] widths;

    public Table(String... headings) {
        widths = new int[headings.length];
        add((Object[]) headings);
    }

    public void add(@Nullable Object... cells) {
        String[] row = new String[cells.length];
        for (int column = 0; column < cells.length; column++) {
            String cell = Objects.toString(cells[column], "");
            row[column] = cell.isEmpty() ? "-" : cell;
            widths[column] = Math.max(widths[column], Colour.widthOf(row[column]));
        }
        rows.add(row);
    }

    public void print(PrintWriter out) {
        for (String[] row : rows) {
            for (int column = 0; column < row.length - 1; column++) {
                out.print(row[column] + " ".repeat(widths[column] - Colour.widthOf(row[column]) + 2));
            }
            out.println(row[row.length - 1]);
        }
    }
}
