package org.scmt.daemon.monitoring.network;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.scmt.api.base.Mac;
import org.scmt.api.monitoring.NetworkMap.End;

/** What a step has read from one Ethernet switch, or from the InfiniBand fabric. */
record Fabric(Map<String, Device> devices, Map<End, Port> ports, Map<End, End> links, Map<Mac, End> macs) {
    static final Fabric EMPTY = new Fabric(Map.of(), Map.of(), Map.of(), Map.of());

    private static final String END = " ([\\w-]{1,40}) ([\\w./-]{1,40})";
    private static final Pattern DEVICE = Pattern.compile("(switch|adapter) ([\\w-]{1,40}) ?(.{0,200})");
    private static final Pattern PORT =
            Pattern.compile("port" + END + " (up|down) ([0-9]{1,9}) ([0-9]{1,18})(.{0,2000})");
    private static final Pattern COUNTER = Pattern.compile(" (\\w{1,40})=([0-9]{1,18})\\b");
    private static final Pattern LINK = Pattern.compile("link" + END + END);
    private static final Pattern MAC = Pattern.compile("mac" + END + " (\\S+)");

    record Device(String name, boolean isSwitch) {}

    /** The speed is in Mbit/s, and 0 if it is not known. */
    record Port(boolean up, double speed, long errors, Map<String, Long> counters) {}

    /**
     * Reads these lines, and skips others, such as apt's:
     *
     * <pre>
     * switch|adapter ID [NAME]
     * port ID PORT up|down MEGABITS ERRORS [COUNTER=NUMBER...]
     * link ID PORT ID PORT
     * mac ID PORT MAC
     * </pre>
     *
     * @param prefix makes the ids unique among all fabrics
     * @param usualName for a device without a name
     */
    static Fabric parse(String prefix, String usualName, String output) {
        Fabric fabric =
                new Fabric(new LinkedHashMap<>(), new LinkedHashMap<>(), new LinkedHashMap<>(), new HashMap<>());
        matches(DEVICE, output)
                .forEach(line -> fabric.devices.put(
                        prefix + line.group(2),
                        new Device(
                                StringUtils.defaultIfBlank(
                                        line.group(3).replace('\t', ' ').strip(), usualName),
                                line.group(1).equals("switch"))));
        BiFunction<Matcher, Integer, End> end =
                (line, group) -> new End(prefix + line.group(group), line.group(group + 1));
        matches(PORT, output).forEach(line -> fabric.ports.put(end.apply(line, 1), port(line)));
        fabric.ports.keySet().removeIf(port -> !fabric.devices.containsKey(port.device()));
        matches(LINK, output).forEach(line -> fabric.link(end.apply(line, 1), end.apply(line, 3)));
        matches(MAC, output)
                .filter(line -> fabric.ports.containsKey(end.apply(line, 1)))
                .forEach(line ->
                        Mac.tryParse(line.group(3)).ifPresent(mac -> fabric.macs.put(mac, end.apply(line, 1))));
        return fabric;
    }

    private static Stream<Matcher> matches(Pattern pattern, String output) {
        return output.lines().map(pattern::matcher).filter(Matcher::matches);
    }

    private static Port port(Matcher line) {
        Map<String, Long> counters = new LinkedHashMap<>();
        COUNTER.matcher(line.group(6))
                .results()
                .forEach(counter -> counters.put(counter.group(1), Long.valueOf(counter.group(2))));
        return new Port(
                line.group(3).equals("up"), Double.parseDouble(line.group(4)), Long.parseLong(line.group(5)), counters);
    }

    /** Each link is reported from both ends, and kept once. */
    private void link(End one, End other) {
        if (ports.containsKey(one) && ports.containsKey(other) && !links.containsKey(other)) {
            links.put(one, other);
        }
    }

    /** A port that is down no longer shows what it leads to, and that is when the admin needs to know. */
    Fabric remembering(Fabric earlier) {
        Fabric merged = new Fabric(
                new LinkedHashMap<>(devices),
                new LinkedHashMap<>(ports),
                new LinkedHashMap<>(links),
                new HashMap<>(macs));
        earlier.macs.forEach((mac, port) -> {
            if (is(port, false)) {
                merged.macs.putIfAbsent(mac, port);
            }
        });
        earlier.links.forEach((one, other) -> {
            if ((is(one, false) && !is(other, true)) || (is(other, false) && !is(one, true))) {
                merged.links.put(one, other);
                for (End end : List.of(one, other)) {
                    merged.devices.putIfAbsent(end.device(), requireNonNull(earlier.devices.get(end.device())));
                    merged.ports.putIfAbsent(end, new Port(false, 0, 0, Map.of()));
                }
            }
        });
        return merged;
    }

    private boolean is(End end, boolean up) {
        return ports.containsKey(end) && ports.get(end).up() == up;
    }
}
