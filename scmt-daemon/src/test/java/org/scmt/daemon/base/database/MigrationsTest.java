package org.scmt.daemon.base.database;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.api.base.Mac;
import org.scmt.api.monitoring.AlertSetup;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.master.plugins.Install;
import org.scmt.daemon.master.plugins.Installs;
import org.scmt.daemon.master.scopes.NodeScope;
import org.scmt.daemon.monitoring.alerts.Silences;
import org.scmt.daemon.monitoring.delivery.Outbox;
import org.scmt.daemon.nodes.devices.Devices;

/** Rows that the stored releases happen not to have. ReleasesTest opens those. */
class MigrationsTest {
    @Test
    void silencesAndUndeliveredMessagesOfFormatOneAreKept(@TempDir Path root) throws IOException {
        try (Database old = Database.embeddedAt(6, root)) {
            old.write(sql -> {
                sql.execute(
                        "INSERT INTO devices (mac, standing, health, tenure, id, enrolment, host_key, facts) VALUES ('00:00:00:00:00:01', 'PINNED', 'UP', 1, 3, 's', 'k', X'')");
                sql.execute("INSERT INTO silences VALUES ('hot', 'node-3', ?)", System.currentTimeMillis() + 600_000);
                sql.execute(
                        "INSERT INTO outbox VALUES (7, ?, 1, ?, ?)",
                        Utf8.bytes("webhook"),
                        Utf8.bytes("alert"),
                        Utf8.bytes("text"));
                sql.execute(
                        "INSERT INTO job_mail VALUES (7, ?, 1, ?, ?)",
                        Utf8.bytes("a@example.org"),
                        Utf8.bytes("job"),
                        Utf8.bytes("text"));
            });
        }

        try (Database database = Database.embedded(root)) {
            EventLog events = new EventLog(database);
            Devices devices = Fixtures.devices(database, events, () -> {});
            Silences silences = new Silences(database, devices::namesByKey);
            TransactionPart.commit(database, devices.renumbering(devices.all().get(0), 9));
            assertThat(silences.list()).map(AlertSetup.Silence::nodes).containsExactly("node-9");
            for (Outbox.Topic topic : Outbox.Topic.values()) {
                try (Outbox outbox = new Outbox(topic, database, events, "c", name -> Optional.empty())) {
                    assertThat(outbox.undelivered())
                            .map(AlertSetup.Delivery::subject)
                            .containsExactly(Spelling.key(topic.name()));
                }
            }
        }
    }

    @Test
    void aPluginOfFormatOneStaysOnItsNodesWhateverTheirNames(@TempDir Path root) throws IOException {
        try (Database old = Database.embeddedAt(6, root)) {
            old.write(sql -> {
                for (int id : List.of(1, 12)) {
                    sql.execute(
                            "INSERT INTO devices (mac, standing, health, tenure, id, enrolment, host_key, facts) VALUES (?, 'PINNED', 'UP', 1, ?, 's', 'k', X'')",
                            new Mac(id).toString(),
                            id);
                }
                sql.execute("INSERT INTO plugins VALUES (?, 'INSTALLED', ?)", Utf8.bytes("some"), Utf8.bytes("0\n12"));
                sql.execute("INSERT INTO plugins VALUES (?, 'INSTALLED', X'')", (Object) Utf8.bytes("none"));
                sql.execute("INSERT INTO plugins VALUES (?, 'INSTALLED', NULL)", (Object) Utf8.bytes("all"));
            });
        }
        try (Database database = Database.embedded(root)) {
            Map<String, Install> installs = new Installs(database, () -> {}).all();
            String key = Fixtures.devices(database, new EventLog(database), () -> {})
                    .all()
                    .get(1)
                    .enrolment()
                    .key();

            assertThat(installs.get("some").scope()).isEqualTo(NodeScope.ofNodes(List.of(NodeScope.MASTER, key)));
            assertThat(installs.get("none").scope()).isEqualTo(NodeScope.ofNodes(List.of()));
            assertThat(installs.get("all").scope()).isEqualTo(NodeScope.EVERYWHERE);
        }
    }
}
