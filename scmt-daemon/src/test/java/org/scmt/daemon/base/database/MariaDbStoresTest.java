package org.scmt.daemon.base.database;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

class MariaDbStoresTest extends ServerStoresContract {
    @BeforeAll
    static void start(@TempDir Path directory) throws IOException {
        server = SqlServer.mariaDb(directory);
    }
}
