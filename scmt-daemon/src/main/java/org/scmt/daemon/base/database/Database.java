package org.scmt.daemon.base.database;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.statement.SqlStatements;
import org.jdbi.v3.core.statement.StatementExceptions;
import org.jdbi.v3.core.transaction.TransactionIsolationLevel;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Layout;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.config.Settings;
import org.scmt.invoked.Refusal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Embedded H2, or a MySQL or MariaDB server, with the same tables. */
public final class Database implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Database.class);
    private static final String LATEST = "latest";

    private final HikariDataSource pool;
    private final Jdbi jdbi;
    private final @Nullable EmbeddedFile embedded;

    private volatile Guard guard = new Guard() {};

    /** Runs each transaction that writes, and may refuse it. */
    public interface Guard {
        default void transact(Handle sql, Consumer<Handle> change) {
            sql.useTransaction(change::accept);
        }
    }

    /** Makes a value from the current row of a result. */
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private Database(String name, HikariConfig config, @Nullable EmbeddedFile embedded, String version) {
        this.embedded = embedded;
        config.setMaximumPoolSize(4);
        config.setMinimumIdle(1);
        config.setConnectionTimeout(Duration.ofSeconds(10).toMillis());
        try {
            pool = new HikariDataSource(config);
        } catch (HikariPool.PoolInitializationException e) {
            throw Refusal.failed("Cannot open the database " + name + ": "
                    + Text.line(String.valueOf(ExceptionUtils.getRootCause(e).getMessage()), 300));
        }
        try {
            // No migration patterns are ignored, so a newer release's tables are refused rather than misread.
            Flyway.configure()
                    .dataSource(pool)
                    .locations("classpath:migrations")
                    .target(version)
                    .ignoreMigrationPatterns(new String[0])
                    .load()
                    .migrate();
        } catch (FlywayException e) {
            pool.close();
            throw Refusal.failed(
                    "The database " + name + " must be empty, or made by this or an earlier SCMT: " + e.getMessage());
        }
        jdbi = Jdbi.create(pool);
        // Values may be secret settings.
        jdbi.getConfig(StatementExceptions.class).setMessageRendering(StatementExceptions.MessageRendering.NONE);
        jdbi.getConfig(SqlStatements.class).setUnusedBindingAllowed(true);
    }

    /** Opens the server's database, or the embedded one if no server is given. */
    public static Database open(Optional<Settings.DatabaseServer> server, Layout layout) throws IOException {
        return server.isPresent() ? onServer(server.get()) : embedded(layout.database());
    }

    public static Database embedded(Path directory) throws IOException {
        return embedded(directory, LATEST);
    }

    /** Opens an embedded database with the schema of an earlier release, for that release's backups. */
    public static Database embeddedAt(int version, Path directory) throws IOException {
        return embedded(directory, Integer.toString(version));
    }

    private static Database embedded(Path directory, String version) throws IOException {
        EmbeddedFile file = new EmbeddedFile(directory);
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(file.url());
        return new Database("in " + directory, config, file, version);
    }

    public static Database onServer(Settings.DatabaseServer server) {
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(server.url());
        if (!server.user().isEmpty()) {
            config.setUsername(server.user());
            config.setPassword(server.password());
        }
        // At the default level, MariaDB 11.8 fails a transaction that locks a row just changed, such as the lease.
        config.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
        config.addDataSourceProperty("connectTimeout", "10000");
        config.addDataSourceProperty("socketTimeout", "60000");
        // A Galera server without a majority accepts a login, but not this.
        config.setConnectionInitSql("DO 1");
        ServerTrust.of(server).applyTo(config);
        return new Database(server.toString(), config, null, LATEST);
    }

    public void guardWith(Guard next) {
        guard = next;
    }

    public <T> T read(Function<Handle, T> query) {
        try {
            return embedded == null
                    ? jdbi.withHandle(query::apply)
                    : embedded.using(() -> jdbi.withHandle(query::apply));
        } catch (JdbiException e) {
            reopenIfBroken(e);
            throw e;
        }
    }

    public <T> List<T> list(RowReader<T> reader, String query, Object... values) {
        RowMapper<T> mapper = (row, context) -> reader.read(row);
        return read(sql -> sql.select(query, values).map(mapper).list());
    }

    /** Reads several tables from one snapshot. H2 and MySQL have different names for that isolation level. */
    void atOneMoment(Consumer<Handle> reading) {
        TransactionIsolationLevel level =
                embedded == null ? TransactionIsolationLevel.REPEATABLE_READ : TransactionIsolationLevel.SERIALIZABLE;
        use(sql -> sql.useTransaction(level, reading::accept));
    }

    private void use(Consumer<Handle> work) {
        read(sql -> {
            work.accept(sql);
            return true;
        });
    }

    /** Returns the number of the last applied migration. */
    public int version() {
        String query = "SELECT version FROM flyway_schema_history WHERE version IS NOT NULL";
        return Collections.max(list(row -> Integer.parseInt(row.getString("version")), query));
    }

    /** Runs one transaction, which survives a daemon crash. A power cut may lose it, and the work is then redone. */
    public void write(Consumer<Handle> change) {
        use(sql -> guard.transact(sql, change));
        if (embedded != null) {
            embedded.rewriteIfGrown(() -> shutDown("COMPACT"));
        }
    }

    /** Runs one transaction, which also survives a power cut. Use it for anything confirmed to a user or a board. */
    public void writeDurably(Consumer<Handle> change) {
        write(change);
        if (embedded != null) {
            read(sql -> sql.execute("CHECKPOINT SYNC"));
        }
    }

    /** After one failed write, as on a full disk, H2 refuses everything until it is reopened. */
    private void reopenIfBroken(JdbiException failure) {
        if (embedded != null && ExceptionUtils.indexOfType(failure, IOException.class) >= 0) {
            shutDown("IMMEDIATELY");
        }
    }

    /** The next query reopens the database. */
    private void shutDown(String how) {
        // Bypasses the pool, which would reuse the closed connection.
        try (Connection connection = DriverManager.getConnection(pool.getJdbcUrl());
                Statement statement = connection.createStatement()) {
            statement.execute("SHUTDOWN " + how);
        } catch (SQLException e) {
            LOG.warn("Could not close the database: {}", e.getMessage());
        }
        pool.getHikariPoolMXBean().softEvictConnections();
    }

    /** Returns why writes fail now, or empty if they work. */
    public Optional<String> fault() {
        try {
            writeDurably(sql ->
                    sql.execute("REPLACE INTO write_test (id, written) VALUES (1, ?)", System.currentTimeMillis()));
            return Optional.empty();
        } catch (JdbiException e) {
            return Optional.of(causeOf(e));
        }
    }

    public static String causeOf(JdbiException failure) {
        return Text.line(String.valueOf(ExceptionUtils.getRootCause(failure).getMessage()), 200);
    }

    @Override
    public void close() {
        pool.close();
    }
}
