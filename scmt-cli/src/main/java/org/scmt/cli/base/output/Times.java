package org.scmt.cli.base.output;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;

public final class Times {
    private static final DateTimeFormatter LOCAL =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss").withZone(ZoneId.systemDefault());

    private Times() {}

    /** A time from the daemon, as this machine's clock would show it. */
    public static String local(String iso) {
        return LOCAL.format(Instant.parse(iso));
    }
}
