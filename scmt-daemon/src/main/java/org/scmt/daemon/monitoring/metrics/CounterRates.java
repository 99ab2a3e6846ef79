package org.scmt.daemon.monitoring.metrics;

import java.util.HashMap;
import java.util.Map;

/** Computes rates from counters. It uses the host's clock, so a sample that arrives late is still correct. */
final class CounterRates {
    private Map<String, Double> before = Map.of();
    private Map<String, Double> now = new HashMap<>();
    private double uptime = Double.NaN;
    private double seconds = Double.NaN;

    /** Starts the next sample. */
    void advance(double newUptime) {
        seconds = newUptime - uptime;
        uptime = newUptime;
        before = now;
        now = new HashMap<>();
    }

    /** NaN if the counter is new or was reset. */
    double rate(String name, double count) {
        now.put(name, count);
        double growth = count - before.getOrDefault(name, Double.NaN);
        return growth >= 0 && seconds > 0 ? growth / seconds : Double.NaN;
    }
}
