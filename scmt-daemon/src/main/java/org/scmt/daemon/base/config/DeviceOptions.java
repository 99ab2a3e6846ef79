package org.scmt.daemon.base.config;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.scmt.invoked.Refusal;

/** How to reach a switch or a power device. The step that talks to it decides which options there are. */
public record DeviceOptions(Map<String, String> values) {
    private static final int MAX_KEYS = 2000;

    /** Reads a section of devices, by name. */
    static Map<String, DeviceOptions> under(String section, String noun, SettingsFiles files, ConfigErrors errors) {
        Map<String, DeviceOptions> devices = new TreeMap<>();
        for (String path : files.namesUnder(section, MAX_KEYS)) {
            String key = section + "." + path;
            if (path.matches("[a-z][a-z0-9-]{0,39}\\.[a-z][a-z0-9-]{0,39}")) {
                devices.computeIfAbsent(
                                StringUtils.substringBefore(path, "."), first -> new DeviceOptions(new TreeMap<>()))
                        .values()
                        .put(StringUtils.substringAfter(path, "."), files.get(key, "", DeviceOptions::oneLine));
            } else {
                errors.add(
                        files.placeOf(key).orElse(section),
                        "name a " + noun + " and its options with up to 40 letters, digits and hyphens.");
            }
        }
        return devices;
    }

    private static String oneLine(String text) {
        if (!text.matches("\\P{Cc}{0,1000}")) {
            throw Refusal.badInput("write it on one line, of at most 1000 characters.");
        }
        return text;
    }

    String placeIn(String key, SettingsFiles files) {
        return files.placeOf(key + "." + values.keySet().iterator().next()).orElse(key);
    }

    /** Any option may be a password, except those that say where and how to connect. */
    public Set<String> secrets() {
        Map<String, String> secret = new HashMap<>(values);
        secret.keySet().removeAll(Set.of("driver", "host", "user", "auth", "privacy", "ports"));
        return Set.copyOf(secret.values());
    }

    @Override
    public String toString() {
        return values.keySet().toString();
    }
}
