package org.scmt.daemon.base.config;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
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
    private static final int MAX_KEYS = 2000;
    private static final Duration SHORTEST_WAIT = Duration.ofSeconds(10);
    private static final Duration LONGEST_STAGGER = Duration.ofMinutes(1);

    /** The driver decides which options there are. */
    public record Device(String driver, Map<String, String> options) {
        /** Any option may be a password, except those that say where and how to connect. */
        public Set<String> secrets() {
            Map<String, String> secret = new HashMap<>(options);
            secret.keySet().removeAll(Set.of("host", "user", "auth", "privacy", "ports"));
            return Set.copyOf(secret.values());
        }

        @Override
        public String toString() {
            return driver;
        }
    }

    static PowerSettings read(SettingsFiles files, ConfigErrors errors) {
        Map<String, Map<String, String>> options = new TreeMap<>();
        for (String path : files.namesUnder(DEVICES, MAX_KEYS)) {
            String key = DEVICES + "." + path;
            if (path.matches("[a-z][a-z0-9-]{0,39}\\.[a-z][a-z0-9-]{0,39}")) {
                options.computeIfAbsent(StringUtils.substringBefore(path, "."), first -> new TreeMap<>())
                        .put(StringUtils.substringAfter(path, "."), files.get(key, "", PowerSettings::oneLine));
            } else {
                errors.add(
                        files.placeOf(key).orElse(DEVICES),
                        "name a power device and its options with up to 40 letters, digits and hyphens.");
            }
        }
        Map<String, Device> devices = new TreeMap<>();
        options.forEach((name, given) -> {
            String place = files.placeOf(DEVICES + "." + name + "."
                            + given.keySet().iterator().next())
                    .orElse(DEVICES);
            String driver =
                    Spelling.key(Objects.toString(given.remove("driver"), "").strip());
            if (driver.isEmpty()) {
                errors.add(place, "the power device " + name + " needs a driver, such as snmp-poe.");
            }
            devices.put(name, new Device(driver, given));
        });
        return new PowerSettings(
                devices,
                files.get("power.stagger", "2s", PowerSettings::stagger),
                files.get("power.cycle-after", "off", PowerSettings::waitOrOff),
                files.get("power.sleep-after", "off", PowerSettings::waitOrOff));
    }

    private static String oneLine(String text) {
        if (!text.matches("\\P{Cc}{0,1000}")) {
            throw Refusal.badInput("write it on one line, of at most 1000 characters.");
        }
        return text;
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
