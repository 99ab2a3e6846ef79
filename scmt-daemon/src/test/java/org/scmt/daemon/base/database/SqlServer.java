package org.scmt.daemon.base.database;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.lang3.ArrayUtils;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.remote.shell.Result;

/** A real MySQL or MariaDB on loopback. */
public record SqlServer(Process process, int port) implements AutoCloseable {
    private static final AtomicInteger DATABASES = new AtomicInteger();

    /** It has no settings, so its character set is Latin-1. */
    public static SqlServer mariaDb(Path directory, String... options) throws IOException {
        return start(
                directory,
                System.getenv().getOrDefault("SCMT_TEST_MARIADBD", "/usr/sbin/mariadbd"),
                "mariadb-install-db",
                "--auth-root-authentication-method=normal",
                options);
    }

    static SqlServer start(Path directory, String program, String installer, String installOption, String... options)
            throws IOException {
        int port = Fixtures.freePort();
        String user = "--user=" + System.getProperty("user.name");
        String data = "--datadir=" + directory.resolve("data");
        Result made = Fixtures.run(Map.of(), installer, "--no-defaults", user, data, installOption);
        assertThat(made.exit()).as(made.output()).isZero();
        return new SqlServer(
                Fixtures.serve(
                        port,
                        directory.resolve("log"),
                        ArrayUtils.addAll(
                                new String[] {
                                    program,
                                    "--no-defaults",
                                    user,
                                    data,
                                    "--port=" + port,
                                    "--bind-address=127.0.0.1",
                                    "--socket=" + directory.resolve("socket"),
                                    "--loose-mysqlx=OFF"
                                },
                                options)),
                port);
    }

    public Settings.DatabaseServer newDatabase() {
        return new Settings.DatabaseServer(
                "jdbc:mysql://127.0.0.1:" + port + "/test" + DATABASES.incrementAndGet()
                        + "?createDatabaseIfNotExist=true",
                "root",
                "");
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
