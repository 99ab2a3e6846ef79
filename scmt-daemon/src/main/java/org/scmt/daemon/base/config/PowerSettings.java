package org.scmt.daemon.base.config;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.scmt.api.base.Durations;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.invoked.Refusal;

/**
 * The devices that switch the nodes' power, and what SCMT does with them by itself.
 *
 * @param stagger the pause between switching on two outlets
 * @param cycleAfter how long a node may hang before its power is cycled
 * @param sleepAfter how long a node may be idle before it is switched off
 */
public record PowerSettings(
        Map<String, Device> devices, Duration stagger, Optional<Duration> cycleAfter, Optional<Duration> sleepAfter) {
    public static final PowerSettings NONE =
            new PowerSettings(Map.of(), Duration.ZERO, Optional.empty(), Optional.empty());

    static final String DEVICES = "power.devices";
    private static final Duration SHORTEST_WAIT = Duration.ofSeconds(10);
    private static final Duration LONGEST_STAGGER = Duration.ofMinutes(1);

    public record Device(String driver, DeviceOptions options) {}

    static PowerSettings read(SettingsFiles files, ConfigErrors errors) {
        Map<String, Device> devices = new TreeMap<>();
        DeviceOptions.under(DEVICES, "power device", files, errors).forEach((name, options) -> {
            String driver =
                    Spelling.key(options.values().getOrDefault("driver", "").strip());
            if (driver.isEmpty()) {
                errors.add(
                        options.placeIn(DEVICES + "." + name, files),
                        "the power device " + name + " needs a driver, such as snmp-poe.");
            }
            devices.put(name, new Device(driver, options));
        });
        return new PowerSettings(
                devices,
                files.get("power.stagger", "2s", PowerSettings::stagger),
                files.get("power.cycle-after", "off", PowerSettings::waitOrOff),
                files.get("power.sleep-after", "off", PowerSettings::waitOrOff));
    }

    private static Duration stagger(String text) {
        Duration pause = Durations.parse(text);
        if (pause.compareTo(LONGEST_STAGGER) > 0) {
            throw Refusal.badInput("it is at most 1m.");
        }
        return pause;
    }

    private static Optional<Duration> waitOrOff(String text) {
        if (text.strip().matches("(?i)off|false|no")) {
            return Optional.empty();
        }
        // A bare 30 would be read as seconds, and is more likely meant as minutes.
        if (text.strip().matches("[0-9]+") || Durations.parse(text).compareTo(SHORTEST_WAIT) < 0) {
            throw Refusal.badInput("write off, or a time of at least 10s with its unit, such as 15m.");
        }
        return Optional.of(Durations.parse(text));
    }
}
