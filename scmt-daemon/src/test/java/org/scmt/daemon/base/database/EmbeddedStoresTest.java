package org.scmt.daemon.base.database;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.daemon.base.common.Timers;

class EmbeddedStoresTest extends StoresContract {
    @TempDir
    Path directory;

    @Override
    Database open() throws IOException {
        return Database.embedded(directory);
    }

    @Test
    void whatWasSyncedOutlastsAnyNumberOfCrashes() throws IOException {
        Path file = directory.resolve("scmt.mv.db");
        Random random = new Random(1);
        int written = 0;
        for (int crash = 0; crash < 40; crash++) {
            // As if the earlier writes were minutes old, when H2 would begin to reuse their space.
            database.read(sql -> sql.execute("SET RETENTION_TIME 1"));
            for (int left = crash == 0 ? 200 : 1 + random.nextInt(5); left > 0; left--) {
                int number = ++written;
                database.writeDurably(
                        sql -> sql.execute("REPLACE INTO silences VALUES ('', ?, ?)", "n" + number % 150, number));
            }
            byte[] atTheCrash = Files.readAllBytes(file);
            database.close();
            Files.write(file, atTheCrash);
            database = open();
            int found = database.read(sql -> sql.select("SELECT MAX(ends) FROM silences")
                    .mapTo(int.class)
                    .one());
            assertThat(found).as("after crash %d", crash).isEqualTo(written);
        }
    }

    @Test
    void theFileStaysSmallWhileThreadsWriteAndRead() {
        String text = "x".repeat(60_000);
        Timers.inParallel(List.of("a", "b", "c"), mac -> {
            for (int round = 0; round < 500; round++) {
                byte[] policy = Utf8.bytes(text + round);
                database.write(sql -> sql.execute("REPLACE INTO policies VALUES (?, ?)", mac, policy));
                byte[] found = database.read(sql -> sql.select("SELECT policy FROM policies WHERE node_key = ?", mac)
                        .mapTo(byte[].class)
                        .one());
                assertThat(found).isEqualTo(policy);
            }
            return mac;
        });
        assertThat(directory.resolve("scmt.mv.db").toFile().length()).isLessThan(EmbeddedFile.SLACK_BYTES * 5 / 4);
    }
}
