package org.scmt.daemon.base.database;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.scmt.daemon.base.config.Settings;

/** On a real server, which each subclass starts on loopback. Each test gets a database of its own. */
abstract class ServerStoresContract extends StoresContract {
    static SqlServer server;

    final Settings.DatabaseServer where = server.newDatabase();

    @AfterAll
    static void stopServer() {
        server.close();
    }

    @Override
    Database open() {
        return Database.onServer(where);
    }

    @Test
    void aRefusedLoginIsNamedWithoutItsPassword() {
        assertThatThrownBy(() -> Database.onServer(new Settings.DatabaseServer(where.url(), "root", "hush")))
                .hasMessageContaining("Access denied")
                .hasMessageNotContaining("hush");
    }
}
