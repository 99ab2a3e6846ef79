package migrations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import org.flywaydb.core.api.migration.BaseJavaMigration;
import org.flywaydb.core.api.migration.Context;

/** Turns each plugin's list of node ids into a scope of node keys. No SQL can do that in all three databases. */
public final class V13__scopes_by_node_key extends BaseJavaMigration {
    @Override
    public void migrate(Context context) throws SQLException {
        Map<String, String> keys = new HashMap<>(Map.of("0", "master"));
        try (Statement query = context.getConnection().createStatement();
                PreparedStatement update =
                        context.getConnection().prepareStatement("UPDATE plugins SET scope = ? WHERE name = ?")) {
            ResultSet nodes = query.executeQuery("SELECT id, node_key FROM devices WHERE node_key IS NOT NULL");
            while (nodes.next()) {
                keys.put(nodes.getString("id"), nodes.getString("node_key"));
            }
            ResultSet plugins = query.executeQuery("SELECT name, node_ids FROM plugins");
            while (plugins.next()) {
                byte[] ids = plugins.getBytes("node_ids");
                String scope = ids == null
                        ? ", ALL"
                        : ", NODES "
                                + new String(ids, UTF_8)
                                        .lines()
                                        .filter(keys::containsKey)
                                        .map(keys::get)
                                        .collect(joining(" "));
                update.setBytes(1, scope.getBytes(UTF_8));
                update.setBytes(2, plugins.getBytes("name"));
                update.addBatch();
            }
            update.executeBatch();
        }
    }
}
