package org.scmt.cli.monitoring;

import java.math.BigDecimal;
import java.util.Locale;
import org.scmt.api.base.Durations;
import org.scmt.api.base.Sizes;
import org.scmt.api.monitoring.HostMetrics;

/** Formats metrics to fit a column. */
public final class Units {
    private Units() {}

    /** Empty for a metric that the host lacks. */
    public static String show(HostMetrics host, String metric) {
        Double value = host.metrics().get(metric);
        if (value == null) {
            return "";
        }
        return switch (metric) {
            case "cpu", "iowait", "memory", "swap", "disk" -> Math.round(value) + "%";
            case "net_in", "net_out", "disk_read", "disk_write", "ib_in", "ib_out" ->
                Sizes.of(value).replace(" ", "") + "/s";
            case "memory_available", "memory_total", "swap_free", "swap_total", "disk_free", "disk_total" ->
                Sizes.of(value).replace(" ", "");
            case "temp" -> Math.round(value) + "°C";
            case "uptime" -> Durations.roughly(Math.round(value));
            case "load" -> String.format(Locale.ROOT, "%.2f", value);
            default -> BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
        };
    }
}
