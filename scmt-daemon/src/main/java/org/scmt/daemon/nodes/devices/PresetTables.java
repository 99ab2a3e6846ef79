package org.scmt.daemon.nodes.devices;

import java.util.Map;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.scmt.api.base.Mac;
import org.scmt.daemon.base.database.Utf8;

/** Reads and writes the expected boards and the group rules. */
final class PresetTables {
    private PresetTables() {}

    static Presets load(Handle sql) {
        return new Presets(
                sql.createQuery("SELECT * FROM expected_boards")
                        .map((row, context) -> Map.entry(
                                Mac.parse(row.getString("mac")),
                                new Presets.Expected(
                                        row.getString("node_key"),
                                        row.getInt("id"),
                                        Utf8.text(row, "group_names").lines().collect(Collectors.toSet()))))
                        .collectToMap(Map.Entry::getKey, Map.Entry::getValue),
                sql.createQuery("SELECT * FROM group_rules")
                        .map((row, context) ->
                                Map.entry(row.getString("name"), GroupRule.parse(Utf8.text(row, "rule_text"))))
                        .collectToMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    static void save(Handle sql, Presets before, Presets after) {
        before.expected().keySet().stream()
                .filter(mac -> !after.expected().containsKey(mac))
                .forEach(mac -> sql.execute("DELETE FROM expected_boards WHERE mac = ?", mac.toString()));
        after.expected().forEach((mac, board) -> {
            if (!board.equals(before.expected().get(mac))) {
                sql.execute(
                        "REPLACE INTO expected_boards (mac, node_key, id, group_names) VALUES (?, ?, ?, ?)",
                        mac.toString(),
                        board.key(),
                        board.id(),
                        Utf8.bytes(String.join("\n", board.groups())));
            }
        });
        if (!before.groupRules().equals(after.groupRules())) {
            sql.execute("DELETE FROM group_rules");
            after.groupRules()
                    .forEach((name, rule) -> sql.execute(
                            "INSERT INTO group_rules (name, rule_text) VALUES (?, ?)", name, Utf8.bytes(rule.text())));
        }
    }
}
