package org.scmt.daemon.base.config;

import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.scmt.invoked.Refusal;

/**
 * Where the map of the network comes from.
 *
 * @param switches by name, with the PoE switches of the power settings
 * @param infiniband the host that reads the fabric, or auto or off
 */
public record NetworkSettings(Map<String, DeviceOptions> switches, String infiniband) {
    public static final String AUTO = "auto";
    public static final String OFF = "off";
    public static final NetworkSettings NONE = new NetworkSettings(Map.of(), OFF);
    static final String SWITCHES = "network.switches";

    static NetworkSettings read(SettingsFiles files, PowerSettings power, ConfigErrors errors) {
        Map<String, DeviceOptions> switches = DeviceOptions.under(SWITCHES, "switch", files, errors);
        switches.forEach((name, options) -> {
            if (options.values().getOrDefault("host", "").isBlank()) {
                errors.add(options.placeIn(SWITCHES + "." + name, files), "the switch " + name + " needs a host.");
            }
        });
        power.devices().forEach((name, device) -> {
            String host = device.options().values().get("host");
            if (device.driver().equals("snmp-poe")
                    && switches.values().stream()
                            .noneMatch(other -> Objects.equals(other.values().get("host"), host))) {
                switches.putIfAbsent(name, device.options());
            }
        });
        return new NetworkSettings(switches, files.get("network.infiniband", AUTO, NetworkSettings::host));
    }

    private static String host(String text) {
        String word = text.strip().toLowerCase(Locale.ROOT);
        if (!word.matches("[a-z][a-z0-9-]{0,62}")) {
            throw Refusal.badInput("write auto, off, or the name of one host, such as node-1.");
        }
        return word.matches("false|no") ? OFF : word.matches("true|yes|on") ? AUTO : word;
    }
}
