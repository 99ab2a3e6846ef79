package org.scmt.daemon.base.database;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Text;
import org.scmt.invoked.Json;
import org.scmt.invoked.Refusal;

/**
 * A dump that works for both kinds of database. Each table is a file: a line of column names, and then a JSON array for
 * each row. Bytes are written as {"base64": "..."}.
 */
public record Dump(Path folder) {
    /** The tables that link two masters. They are dumped empty. */
    public static final List<String> STANDBY_TABLES = List.of("masters", "lease", "vault");

    /** Tables of short-lived state. A restore days later must not reboot nodes, admit boards or revive logins. */
    private static final List<String> TEMPORARY_TABLES = List.of("upkeep", "admission_window", "logins");

    private static final String ENDING = ".jsonl";
    private static final String BYTES = "base64";
    private static final Pattern NAME = Pattern.compile("[a-z0-9_]{1,64}");
    private static final Set<Integer> BINARY = Set.of(Types.BLOB, Types.VARBINARY, Types.LONGVARBINARY);
    private static final int BATCH = 500;

    /** Dumps all tables from one snapshot, without blocking writers. */
    public void takeFrom(Database database) throws IOException {
        take(database, TEMPORARY_TABLES);
    }

    /** For a move to another database, after which the daemon goes on where it was. */
    public void takeWithTemporaryTablesFrom(Database database) throws IOException {
        take(database, List.of());
    }

    private void take(Database database, List<String> leftOut) throws IOException {
        Files.createDirectories(folder);
        database.atOneMoment(sql -> {
            for (String table : tables(sql)) {
                boolean leftEmpty = STANDBY_TABLES.contains(table) || leftOut.contains(table);
                try (BufferedWriter file = Files.newBufferedWriter(folder.resolve(table + ENDING));
                        Statement query = sql.getConnection().createStatement();
                        ResultSet rows =
                                query.executeQuery("SELECT * FROM " + table + (leftEmpty ? " WHERE FALSE" : ""))) {
                    write(rows, file);
                } catch (IOException | SQLException e) {
                    throw Refusal.failed("Cannot copy the table " + table + ": " + e.getMessage());
                }
            }
        });
    }

    private static void write(ResultSet rows, BufferedWriter file) throws SQLException, IOException {
        ResultSetMetaData columns = rows.getMetaData();
        Base64.Encoder base64 = Base64.getEncoder();
        List<String> names = new ArrayList<>();
        for (int at = 1; at <= columns.getColumnCount(); at++) {
            names.add(columns.getColumnName(at));
        }
        file.append(Json.write(names)).append('\n');
        while (rows.next()) {
            List<@Nullable Object> row = new ArrayList<>();
            for (int at = 1; at <= names.size(); at++) {
                Object value = BINARY.contains(columns.getColumnType(at)) ? rows.getBytes(at) : rows.getObject(at);
                row.add(value instanceof byte[] bytes ? Map.of(BYTES, base64.encodeToString(bytes)) : value);
            }
            file.append(Json.write(row)).append('\n');
        }
    }

    /** Replaces the database's contents in one transaction. The schema version must be the same as the dump's. */
    public void putInto(Database database) {
        database.writeDurably(sql -> {
            for (String table : tables(sql)) {
                sql.execute("DELETE FROM " + table);
                try (BufferedReader file = Files.newBufferedReader(folder.resolve(table + ENDING))) {
                    read(file, table, sql);
                } catch (IOException | IllegalArgumentException e) {
                    throw Refusal.badInput("The table " + table + " cannot be read: " + Text.line(e.toString(), 200));
                }
            }
        });
    }

    private static void read(BufferedReader file, String table, Handle sql) throws IOException {
        List<String> columns = Json.CODEC.listOfFrom(String.class, Objects.requireNonNullElse(file.readLine(), "[]"));
        if (columns.isEmpty() || !columns.stream().allMatch(NAME.asMatchPredicate())) {
            throw new IOException("its first line names no columns");
        }
        PreparedBatch batch = sql.prepareBatch("INSERT INTO " + table + " (" + String.join(", ", columns)
                + ") VALUES (?" + ", ?".repeat(columns.size() - 1) + ")");
        for (String line = file.readLine(); line != null; line = file.readLine()) {
            batch.add(Json.CODEC.listFrom(line).stream()
                    .map(value -> value instanceof Map<?, ?> bytes
                            ? Base64.getDecoder().decode(String.valueOf(bytes.get(BYTES)))
                            : value)
                    .toArray());
            if (batch.size() == BATCH) {
                batch.execute();
            }
        }
        batch.execute();
    }

    /** Does not use JDBC's metadata, which Connector/J cannot read from MariaDB. */
    private static List<String> tables(Handle sql) {
        return sql.select(
                        "SELECT table_name FROM information_schema.tables WHERE table_schema = SCHEMA() AND table_name <> 'flyway_schema_history'")
                .mapTo(String.class)
                .list();
    }
}
