package org.scmt.daemon.standby;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.commons.io.FileUtils;
import org.scmt.api.Layout;
import org.scmt.daemon.common.Deadline;
import org.scmt.daemon.common.SecretFile;
import org.scmt.daemon.common.Timers;

/** Tells keepalived until when this master holds the lease. A daemon that is paused or dead thus loses the address. */
record Beacon(Layout layout) {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(5);

    /** The file holds a time as /proc/uptime tells it, in hundredths of a second. */
    void shineUntil(Deadline end) {
        try {
            double now =
                    Double.parseDouble(Files.readString(Path.of("/proc/uptime")).split(" ", 2)[0]);
            SecretFile.write(file(), ((long) (now * 100) + end.remaining().toMillis() / 10) + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void darken() {
        FileUtils.deleteQuietly(file().toFile());
    }

    /** Waits for keepalived to bring the address. If it does not, the steps that would mend that must still run. */
    void awaitAddress() {
        Deadline limit = Deadline.after(LONGEST_WAIT);
        while (Files.exists(layout.root().resolve("etc/scmt-keepalived.conf"))
                && !Files.exists(layout.root().resolve("run/scmt-active"))
                && !limit.hasPassed()) {
            Timers.sleep(Duration.ofMillis(50));
        }
    }

    private Path file() {
        return layout.root().resolve("run/scmt-lease");
    }
}
