package org.scmt.daemon.operations.outlets;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Mac;
import org.scmt.api.base.Text;
import org.scmt.invoked.Refusal;

/** What a driver's status has printed. */
public record DeviceReading(
        Map<String, OutletReading> outlets, @Nullable Double totalWatts) {
    private static final String WATTS = "[0-9]{1,6}(\\.[0-9]{1,20})?";

    public enum State {
        ON,
        OFF,
        /** A PoE port that is enabled, and delivers no power. */
        UNUSED
    }

    /** The MACs are those that a switch has seen on that port. */
    public record OutletReading(State state, @Nullable Double watts, Set<Mac> macs) {}

    /** Reads lines of the form "outlet NAME STATE [WATTS] [MAC...]" and "total WATTS". Others, such as apt's, are skipped. */
    static DeviceReading parse(String output) {
        Map<String, OutletReading> outlets = new LinkedHashMap<>();
        Double total = null;
        for (String line : output.lines().toList()) {
            List<String> words = List.of(StringUtils.split(line));
            if (String.join(" ", words).matches("total " + WATTS)) {
                total = Double.valueOf(words.get(1));
            } else if (!words.isEmpty() && words.get(0).equals("outlet")) {
                State state = words.size() < 3 ? null : EnumUtils.getEnumIgnoreCase(State.class, words.get(2));
                if (state == null || !words.get(1).matches("[\\w.:/-]{1,40}")) {
                    throw unreadable(line);
                }
                boolean measured = words.size() > 3 && words.get(3).matches(WATTS);
                // A MAC that is dropped could be the one that makes a cut unsafe.
                Set<Mac> macs = words.stream()
                        .skip(measured ? 4 : 3)
                        .map(word -> Mac.tryParse(word).orElseThrow(() -> unreadable(line)))
                        .collect(Collectors.toSet());
                outlets.put(
                        words.get(1), new OutletReading(state, measured ? Double.valueOf(words.get(3)) : null, macs));
            }
        }
        return new DeviceReading(outlets, total);
    }

    private static Refusal unreadable(String line) {
        return Refusal.failed("A power driver printed " + Text.quote(line)
                + ". Expected: outlet NAME on|off|unused [WATTS] [MAC...]");
    }

    public OutletReading of(Outlet outlet) {
        return Optional.ofNullable(outlets.get(outlet.name()))
                .orElseThrow(() -> Refusal.badInput(outlet.device() + " has no outlet " + Text.quote(outlet.name())
                        + ". It has: " + Text.line(String.join(", ", outlets.keySet()), 400)));
    }
}
