package org.scmt.cli.operations.users;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.PublicKeys;
import org.scmt.api.base.Text;
import org.scmt.api.base.UserName;
import org.scmt.invoked.Refusal;

/** A class list: a spreadsheet's table, or on each line a name and perhaps a public key. */
public final class UserList {
    public static final int MAX_BYTES = 512 * 1024;

    private static final Pattern PLAIN_HEADING =
            Pattern.compile("(?i)(user[ _-]?name|user|name|login|account)s?\\s+((ssh|public)[ _-]?)*keys?|sep=");

    private final String file;
    private final Map<String, String> users = new LinkedHashMap<>();
    private final Map<String, String> spellings = new HashMap<>();
    private final List<String> faults = new ArrayList<>();

    private UserList(String file) {
        this.file = file;
    }

    /** Each name with its keys, one a line. A name may repeat with another key. All errors are reported at once. */
    public static Map<String, String> parse(String text, String file, @Nullable String column) {
        UserList list = new UserList(file);
        List<ListRow> rows = ListRow.of(text);
        UserTable table = UserTable.in(rows, column).orElse(null);
        if (table == null) {
            rows.stream()
                    .filter(row -> !row.isComment())
                    .dropWhile(row -> PLAIN_HEADING.matcher(row.bare()).matches())
                    .forEach(list::addPlain);
            return list.checked("Each line of " + file + " needs a login name, and may have a public key after it.");
        }
        int logins = table.loginColumn(column, file);
        table.body(rows, logins).forEach(row -> list.add(row, table.cell(row, logins), table.keyIn(row)));
        return list.checked("Each row of " + file + " needs a login name under "
                + Text.quote(table.titles().get(logins)) + ". " + table.advice());
    }

    private void addPlain(ListRow row) {
        String[] fields = row.bare().split("[\\s,;]+", 2);
        add(new ListRow(row.number(), row.bare()), fields[0], fields.length == 1 ? "" : fields[1]);
    }

    private void add(ListRow row, String login, String key) {
        try {
            if (ListRow.hasOddQuotes(row.text())) {
                throw Refusal.badInput("Its quotes do not pair up.");
            }
            if (login.isEmpty()) {
                throw Refusal.badInput("It has no login name. Fill that in, or delete the row.");
            }
            String name = UserName.parse(StringUtils.substringBefore(login, "@"));
            String earlier = spellings.putIfAbsent(name, login);
            if (earlier != null && !earlier.equalsIgnoreCase(login)) {
                throw Refusal.badInput(Text.quote(earlier) + " and " + Text.quote(login) + " would be one user, " + name
                        + ". Give one another name.");
            }
            users.merge(name, key.isEmpty() || key.startsWith("#") ? "" : keyIn(key), String::concat);
        } catch (Refusal fault) {
            faults.add(file + ":" + row.number() + ": " + fault.getMessage());
        }
    }

    private Map<String, String> checked(String rule) {
        if (!faults.isEmpty() || users.isEmpty()) {
            throw Refusal.badInput("Nothing was changed. " + rule
                    + faults.stream().limit(20).map(fault -> "\n" + fault).collect(joining()));
        }
        return users;
    }

    private static String keyIn(String rest) {
        if (!rest.matches("(?s).*(ssh-|ecdsa-|AAAA|-----).*")) {
            throw Refusal.badInput("A login name is one word, and only a public key may follow it.");
        }
        return PublicKeys.parse(rest).get(0) + "\n";
    }
}
