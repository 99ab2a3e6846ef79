package org.scmt.daemon.operations.outlets;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.api.base.Mac;
import org.scmt.api.base.Text;
import org.scmt.invoked.Refusal;

/**
 * Decides whether cutting an outlet would hit the named nodes and nothing else.
 *
 * @param names gives a host's name, or else its MAC
 */
public record CutGuard(Wiring wiring, Mac master, Function<Mac, String> names) {
    /** Refuses if the outlet is not known. */
    public Outlet outletOf(Mac node) {
        String name = names.apply(node);
        return wiring.outletOf(node)
                .orElseThrow(() -> Refusal.badInput("SCMT does not know which outlet feeds " + name
                        + ". A PoE switch reports that while the node is up. Otherwise: scmt power connect " + name
                        + " DEVICE OUTLET"));
    }

    /** Refuses unless the outlet, as it has just been read, feeds only named nodes. */
    public void requireSafe(Outlet outlet, DeviceReading.OutletReading reading, Collection<Mac> named) {
        List<Mac> wired = wiring.hostsOn(outlet);
        Set<Mac> fed = new TreeSet<>(wired);
        fed.addAll(reading.macs());
        if (fed.contains(master)) {
            throw refusal(outlet, "it leads to the master.");
        }
        boolean isPort = !reading.macs().isEmpty() || wired.stream().anyMatch(wiring::isReported);
        if (isPort && fed.size() > 1) {
            throw refusal(
                    outlet,
                    "several devices were seen on that port: " + listed(fed.stream())
                            + ". If one has left it: scmt power disconnect NODE-OR-MAC");
        }
        List<Mac> others = fed.stream().filter(mac -> !named.contains(mac)).toList();
        if (!others.isEmpty()) {
            throw refusal(
                    outlet,
                    "it also feeds " + listed(others.stream())
                            + ". Name that too, or correct it with: scmt power disconnect");
        }
    }

    /** A node that is up must still be on the port that was remembered for it, and draw its power from it. */
    public void requireStillThere(Mac node, DeviceReading.OutletReading reading) {
        if (wiring.isReported(node) && (!reading.macs().contains(node) || reading.state() != DeviceReading.State.ON)) {
            throw refusal(outletOf(node), names.apply(node) + " is up, and is no longer fed by that port.");
        }
    }

    private String listed(Stream<Mac> hosts) {
        return Text.line(hosts.map(names).collect(Collectors.joining(", ")), 200);
    }

    private static Refusal refusal(Outlet outlet, String why) {
        return Refusal.badInput("SCMT does not cut " + outlet + ", because " + why);
    }
}
