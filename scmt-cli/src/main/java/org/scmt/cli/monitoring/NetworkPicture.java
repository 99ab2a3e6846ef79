package org.scmt.cli.monitoring;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.scmt.api.monitoring.NetworkMap;
import org.scmt.api.monitoring.NetworkMap.Device;
import org.scmt.api.monitoring.NetworkMap.End;
import org.scmt.api.monitoring.NetworkMap.Link;
import org.scmt.cli.base.output.Colour;
import org.scmt.cli.base.output.Screen;
import org.scmt.cli.base.output.Table;

/** Draws each fabric as a tree. A link that closes a loop is a leaf. */
final class NetworkPicture {
    private final NetworkMap map;
    private final Screen screen;
    private final Map<String, Device> devices = new HashMap<>();
    private final Map<String, List<Link>> linksOf;
    private final Set<String> drawnDevices = new HashSet<>();
    private final Set<Link> drawnLinks = new HashSet<>();

    NetworkPicture(NetworkMap map, Screen screen) {
        this.map = map;
        this.screen = screen;
        map.devices().forEach(device -> devices.put(device.id(), device));
        linksOf = map.linksByDevice();
    }

    static boolean isBad(Link link) {
        return link.state().equals("errors") || link.state().equals("down");
    }

    void print() {
        for (String fabric :
                map.devices().stream().map(Device::fabric).distinct().toList()) {
            Table table =
                    new Table(fabric.toUpperCase(Locale.ROOT), "PORT", "FROM PORT", "SPEED", "ERRORS", "NEW", "STATE");
            for (Device device : map.devices()) {
                if (device.fabric().equals(fabric) && drawnDevices.add(device.id())) {
                    boolean alone = !linksOf.containsKey(device.id()) && devices.size() > 1;
                    table.add(device.name(), "", "", "", "", "", alone ? "on no switch" : "");
                    addBelow(device.id(), "", table);
                }
            }
            table.print(screen.out());
            screen.out().println();
        }
        map.links().stream()
                .filter(NetworkPicture::isBad)
                .forEach(link -> screen.out()
                        .println("The link from " + name(link.from()) + " to " + name(link.to())
                                + (link.state().equals("down")
                                        ? " is down."
                                        : " had " + link.newErrors() + " errors in five minutes.")
                                + " Check its cable."));
        map.faults().forEach(screen.out()::println);
    }

    private void addBelow(String device, String indent, Table table) {
        List<Link> links = linksOf.getOrDefault(device, List.of()).stream()
                .filter(drawnLinks::add)
                .toList();
        // Marked first, so that each device is drawn at its nearest place.
        List<Link> toNew = links.stream()
                .filter(link -> drawnDevices.add(link.beyond(device).device()))
                .toList();
        for (int at = 0; at < links.size(); at++) {
            Link link = links.get(at);
            End far = link.beyond(device);
            boolean last = at == links.size() - 1;
            table.add(
                    indent
                            + (last ? "`- " : "|- ")
                            + requireNonNull(devices.get(far.device())).name(),
                    far.port(),
                    (far.equals(link.to()) ? link.from() : link.to()).port(),
                    speed(link.speed()),
                    link.errors(),
                    link.newErrors(),
                    isBad(link) ? screen.paintOut(Colour.BAD, link.state()) : link.state());
            if (toNew.contains(link)) {
                addBelow(far.device(), indent + (last ? "   " : "|  "), table);
            }
        }
    }

    private String name(End end) {
        Device device = requireNonNull(devices.get(end.device()));
        return device.name()
                + (device.kind().equals(NetworkMap.SWITCH) && end.port() != null ? " port " + end.port() : "");
    }

    private static String speed(@Nullable Double megabits) {
        return megabits == null
                ? ""
                : megabits < 1000
                        ? Math.round(megabits) + "M"
                        : BigDecimal.valueOf(megabits / 1000)
                                        .stripTrailingZeros()
                                        .toPlainString() + "G";
    }
}
