package org.scmt.cli.operations.users;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.lang3.StringUtils;

/** A row of a class list, and the number of its first line. */
record ListRow(int number, String text) {
    private static final int MOST_LINES_IN_A_CELL = 20;
    private static final Pattern QUOTED_CELL = Pattern.compile("(^|[,;\t]) *\"");

    /** A line break in a quoted cell does not end its row. */
    static List<ListRow> of(String text) {
        List<String> lines = text.lines().toList();
        List<ListRow> rows = new ArrayList<>();
        for (int at = 0, last; at < lines.size(); at = last + 1) {
            last = lastLineOfRow(lines, at);
            rows.add(new ListRow(at + 1, String.join(" ", lines.subList(at, last + 1))));
        }
        return rows;
    }

    private static int lastLineOfRow(List<String> lines, int first) {
        String line = lines.get(first);
        boolean opensCell = hasOddQuotes(line)
                && !line.strip().startsWith("#")
                && QUOTED_CELL.matcher(line).find();
        return !opensCell
                ? first
                : IntStream.range(first + 1, Math.min(lines.size(), first + MOST_LINES_IN_A_CELL))
                        .filter(at -> hasOddQuotes(lines.get(at)))
                        .findFirst()
                        .stream()
                        .filter(at -> lines.get(at).matches("[^\"]*\"([,;\t].*)?"))
                        .findAny()
                        .orElse(first);
    }

    static boolean hasOddQuotes(String text) {
        return StringUtils.countMatches(text, '"') % 2 != 0;
    }

    /** Without what a spreadsheet puts around the cells. */
    String bare() {
        return StringUtils.stripEnd(text.replace("\"", "").strip(), ",; \t");
    }

    boolean isComment() {
        return bare().isEmpty() || bare().startsWith("#");
    }

    boolean holdsKey() {
        return text.contains(" AAAA");
    }

    List<String> cells(char delimiter) {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreSurroundingSpaces(true)
                .setTrailingData(true)
                .setLenientEof(true)
                .get();
        try (CSVParser parser = CSVParser.parse(text, format)) {
            return parser.stream().flatMap(CSVRecord::stream).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
