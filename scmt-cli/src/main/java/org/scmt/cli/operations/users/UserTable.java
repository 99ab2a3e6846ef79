package org.scmt.cli.operations.users;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Text;
import org.scmt.invoked.Refusal;

/** A class list from a spreadsheet, whose heading says which of its columns hold the logins and the keys. */
record UserTable(ListRow heading, char delimiter, List<String> titles) {
    /** In order of preference: if there is a login column, a "name" column holds the person's real name. */
    private static final List<String> LOGIN_TITLES =
            List.of("(user ?name|(sis )?login( ?id| ?name)?)s?", "(user|account)s?", "names?");

    private static final String KEY_TITLE = "((ssh|public) ?)*keys?";

    /** A title, blank rows and a row that groups the columns may come first. */
    private static final int ROWS_SEARCHED = 12;

    /** Empty for a plain list. The column is the one that --column names. */
    static Optional<UserTable> in(List<ListRow> rows, @Nullable String column) {
        String stated = rows.stream()
                .limit(1)
                .map(ListRow::text)
                .filter(line -> line.matches("(?i)\"?sep=[^\"]\"?[,;\t]*"))
                .map(line -> line.replace("\"", "").substring(4, 5))
                .findAny()
                .orElse("");
        List<UserTable> candidates = rows.stream()
                .skip(stated.length())
                // A heading whose first column numbers the rows is no comment.
                .filter(row -> !row.isComment() || row.bare().matches("#[,;\t].*"))
                .limit(ROWS_SEARCHED)
                .takeWhile(row -> !row.holdsKey())
                .map(row -> (stated.isEmpty() ? "\t;," : stated)
                        .chars()
                        .mapToObj(delimiter -> new UserTable(row, (char) delimiter, row.cells((char) delimiter)))
                        .max(Comparator.comparingInt(table -> table.titles.size()))
                        .orElseThrow())
                .toList();
        int widest = candidates.stream().mapToInt(UserTable::width).max().orElse(0);
        // In a plain list, only the first line can be a heading: a later one may be somebody called "user".
        int searched = (int)
                (widest > 1
                        ? candidates.size()
                        : 1 + candidates.stream().takeWhile(UserTable::isTitle).count());
        return candidates.stream()
                .limit(searched)
                .filter(table -> column == null
                        ? !table.loginColumns().isEmpty()
                        : !table.columnsTitled(Pattern.quote(plainTitle(column)))
                                .isEmpty())
                .max(Comparator.comparingInt(table -> Math.min(2, table.width())))
                .or(() -> candidates.stream()
                        .filter(table -> table.width() == widest && (widest > 1 || column != null))
                        .findFirst());
    }

    /** Refuses to guess. */
    int loginColumn(@Nullable String asked, String file) {
        List<Integer> columns = asked == null ? loginColumns() : columnsTitled(Pattern.quote(plainTitle(asked)));
        if (columns.size() == 1) {
            return columns.get(0);
        }
        int number = NumberUtils.toInt(asked);
        if (number >= 1 && number <= titles.size()) {
            return number - 1;
        }
        throw Refusal.badInput("Nothing was changed. "
                + (asked == null
                        ? "It is not clear which column of " + file + " has the logins. "
                        : file + " has " + (columns.isEmpty() ? "no" : "more than one") + " column " + Text.quote(asked)
                                + ". ")
                + advice());
    }

    String advice() {
        return "Its columns are: "
                + titles.stream()
                        .filter(title -> !title.isEmpty())
                        .limit(40)
                        .map(Text::quote)
                        .collect(joining(", ")) + ". Name one with --column TITLE, or by its number.";
    }

    /** The student rows. Canvas exports have extra heading rows, and end with a test student. */
    List<ListRow> body(List<ListRow> rows, int loginColumn) {
        return rows.stream()
                .filter(row -> row.number() > heading.number()
                        && !row.isComment()
                        && !cell(row, 0).equals("Student, Test"))
                .dropWhile(row -> {
                    String login = plainTitle(cell(row, loginColumn));
                    return login.matches(LOGIN_TITLES.get(0) + "|\\(.*\\)")
                            || (login.isEmpty()
                                    && !row.holdsKey()
                                    && (cell(row, 0).isEmpty() || row.text().contains("Points Possible")));
                })
                .toList();
    }

    String cell(ListRow row, int column) {
        List<String> cells = row.cells(delimiter);
        return column < cells.size() ? cells.get(column) : "";
    }

    /** Also finds a key in a column with another title. */
    String keyIn(ListRow row) {
        return columnsTitled(KEY_TITLE).stream()
                .map(column -> cell(row, column))
                .findFirst()
                .or(() -> row.cells(delimiter).stream()
                        .filter(cell -> cell.contains(" AAAA"))
                        .findFirst())
                .orElse("");
    }

    private int width() {
        return (int) titles.stream().filter(title -> !title.isEmpty()).count();
    }

    private boolean isTitle() {
        return !heading.bare().matches("[\\w.-]+( +#.*)?");
    }

    private List<Integer> loginColumns() {
        return LOGIN_TITLES.stream()
                .map(this::columnsTitled)
                .filter(columns -> !columns.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private List<Integer> columnsTitled(String pattern) {
        return IntStream.range(0, titles.size())
                .filter(column -> plainTitle(titles.get(column)).matches(pattern))
                .boxed()
                .toList();
    }

    private static String plainTitle(String title) {
        return title.replaceAll("[_\\s-]+", " ").strip().toLowerCase(Locale.ROOT);
    }
}
