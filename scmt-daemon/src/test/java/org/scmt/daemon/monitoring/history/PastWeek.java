package org.scmt.daemon.monitoring.history;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;

/** Writes a week of history with a day's gap, for lab/tests/monitoring/pages.bats. Its arguments are the folder and a host's id. */
public final class PastWeek {
    private PastWeek() {}

    public static void main(String[] arguments) {
        Histories histories = new Histories(Path.of(arguments[0]));
        int id = Integer.parseInt(arguments[1]);
        histories.forget(id);
        Instant now = Instant.now();
        for (int ago = 7 * 24 * 60; ago > 20; ago--) {
            Instant time = now.minusSeconds(60L * ago);
            if (ago / (24 * 60) != 3) {
                histories.add(id, time, Map.of("cpu", 50 + 40 * Math.sin(ago / 229.0), "retired", 1234.0));
            }
            if (ago % 10 == 1) {
                histories.write(time);
            }
        }
    }
}
