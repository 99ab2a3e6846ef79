package org.scmt.daemon.base.database;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfEnvironmentVariable(
        named = "SCMT_TEST_MYSQLD",
        matches = ".+",
        disabledReason = "Debian has no MySQL; 'lab/test --all' fetches one with micromamba")
class MySqlStoresTest extends ServerStoresContract {
    @BeforeAll
    static void start(@TempDir Path directory) throws IOException {
        String mysqld = System.getenv("SCMT_TEST_MYSQLD");
        server = SqlServer.start(directory, mysqld, mysqld, "--initialize-insecure");
    }
}
