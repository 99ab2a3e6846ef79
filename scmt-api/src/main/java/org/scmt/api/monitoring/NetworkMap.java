package org.scmt.api.monitoring;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.scmt.invoked.Action;

/**
 * The switches, the hosts' ports and the cables between them. Names here are part of the protocol.
 *
 * @param faults why a switch or the InfiniBand fabric could not be read
 */
public record NetworkMap(List<Device> devices, List<Link> links, List<String> faults) {
    public static final String SWITCH = "switch";
    public static final String ADAPTER = "adapter";
    public static final Action<Request, NetworkMap> ACTION = new Action<>("network", Request.class, NetworkMap.class);

    /** The links between these nodes are marked. With fresh, an admin has the switches read now. */
    public record Request(@Nullable String nodes, boolean fresh) {}

    /**
     * A switch, or a host's adapter.
     *
     * @param fabric Ethernet or InfiniBand
     * @param kind switch or adapter
     * @param host the cluster's host that has this adapter
     */
    public record Device(
            String id,
            String name,
            String fabric,
            String kind,
            @Nullable String host,
            List<Port> ports) {}

    /**
     * A port.
     *
     * @param speed in Mbit/s
     * @param newErrors in the last five minutes
     */
    public record Port(
            String name, boolean up, @Nullable Double speed, long errors, long newErrors, Map<String, Long> counters) {}

    /** The port is null on a switch that cannot be read. */
    public record End(String device, @Nullable String port) {}

    /**
     * A cable, with the errors of both its ends.
     *
     * @param state ok, errors, down, or off if its host is off on purpose
     * @param chosen whether it is on a shortest way between two of the request's nodes
     */
    public record Link(
            End from, End to, String state, @Nullable Double speed, long errors, long newErrors, boolean chosen) {
        public End beyond(String device) {
            return from.device().equals(device) ? to : from;
        }
    }

    /** By the devices' ids. */
    public Map<String, List<Link>> linksByDevice() {
        Map<String, List<Link>> found = new HashMap<>();
        for (Link link : links) {
            for (End end : List.of(link.from(), link.to())) {
                found.computeIfAbsent(end.device(), first -> new ArrayList<>()).add(link);
            }
        }
        return found;
    }
}
