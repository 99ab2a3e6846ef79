package org.scmt.daemon.recovery.standby;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import org.scmt.api.base.Layout;
import org.scmt.api.base.Program;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.common.Poll;

/** Tells keepalived when this master's lease expires, so that a paused or dead daemon loses the cluster address. */
record KeepalivedSignal(Layout layout) {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(5);

    /** Writes the expiry as a /proc/uptime value, in hundredths of a second. Returns whether it was written. */
    boolean announceLeaseUntil(Deadline end) {
        try {
            double now =
                    Double.parseDouble(Files.readString(Path.of("/proc/uptime")).split(" ", 2)[0]);
            return write((long) (now * 100) + end.remaining().toMillis() / 10);
        } catch (IOException e) {
            return false;
        }
    }

    /** If this write fails too, the time in the file expires by itself. */
    void clearLease() {
        write(0);
    }

    /** Whether keepalived runs and the file is writable. An empty file is filled now, to reserve its space. */
    boolean isReady() {
        return (file().toFile().length() > 0 || write(0))
                && Files.isWritable(file())
                && (!isSetUp() || keepalivedRuns());
    }

    /** False until the steps have set keepalived up. */
    boolean lacksAddress() {
        return isSetUp() && !Files.exists(layout.root().resolve("run/scmt-active"));
    }

    /** Up to 2.3.2, keepalived never retakes the address after its port restarts. If stopped, it stays stopped. */
    void restartKeepalived() {
        try {
            List<String> restart = List.of("systemctl", "--no-block", "try-restart", "scmt-keepalived.service");
            Program.run(restart, "", Duration.ofSeconds(1));
        } catch (IOException e) {
            // The address stays missing, which makes this master hand over.
        }
    }

    /** Waits for keepalived to add the address. It times out, so that the steps that could fix it still run. */
    void awaitAddress() {
        Poll.until(Duration.ofMillis(50), Deadline.after(LONGEST_WAIT), () -> !lacksAddress());
    }

    private boolean isSetUp() {
        return Files.exists(layout.root().resolve("etc/scmt-keepalived.conf"));
    }

    private boolean keepalivedRuns() {
        try {
            String pid = Files.readString(layout.root().resolve("run/scmt-keepalived.pid"));
            return ProcessHandle.of(Long.parseLong(pid.strip())).isPresent();
        } catch (IOException | NumberFormatException e) {
            return false;
        }
    }

    /** Overwrites in place with a fixed length, so that no free space in /run is needed. */
    private boolean write(long time) {
        try {
            Files.writeString(
                    file(), "%-19s\n".formatted(time), US_ASCII, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private Path file() {
        return layout.root().resolve("run/scmt-lease");
    }
}
