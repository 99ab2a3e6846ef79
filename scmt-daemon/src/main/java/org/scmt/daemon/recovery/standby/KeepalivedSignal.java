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

/** Tells keepalived until when this master holds the lease. A daemon that is paused or dead thus loses the address. */
record KeepalivedSignal(Layout layout) {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(5);

    /** The file holds a time as /proc/uptime tells it, in hundredths of a second. Returns whether it was written. */
    boolean announceLeaseUntil(Deadline end) {
        try {
            double now =
                    Double.parseDouble(Files.readString(Path.of("/proc/uptime")).split(" ", 2)[0]);
            return write((long) (now * 100) + end.remaining().toMillis() / 10);
        } catch (IOException e) {
            return false;
        }
    }

    /** If even this fails, the time in the file runs out by itself. */
    void clearLease() {
        write(0);
    }

    /** Whether keepalived runs and can be told. The file gets its room now, and is not changed if it has it. */
    boolean isReady() {
        return (file().toFile().length() > 0 || write(0))
                && Files.isWritable(file())
                && (!isSetUp() || keepalivedRuns());
    }

    /** Before the steps have set keepalived up, no address is missed. */
    boolean lacksAddress() {
        return isSetUp() && !Files.exists(layout.root().resolve("run/scmt-active"));
    }

    /** Up to version 2.3.2, it never takes the address again once its port has been restarted. One that was stopped stays so. */
    void restartKeepalived() {
        try {
            Program.run(
                    List.of("systemctl", "--no-block", "try-restart", "scmt-keepalived.service"),
                    "",
                    Duration.ofSeconds(1));
        } catch (IOException e) {
            // The address stays missing, which makes this master hand over.
        }
    }

    /** Waits for keepalived to bring the address. If it does not, the steps that would mend that must still run. */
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

    /** In place and always equally long, so that it needs no free space in /run. */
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
