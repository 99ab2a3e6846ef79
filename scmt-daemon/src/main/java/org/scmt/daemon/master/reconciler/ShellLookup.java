package org.scmt.daemon.master.reconciler;

import java.time.Duration;
import java.util.Optional;
import org.scmt.api.base.Mac;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.nodes.links.Connector;
import org.scmt.daemon.nodes.links.Links;
import org.scmt.daemon.remote.shell.Shells;

/** Finds a host's root shells. */
public interface ShellLookup {
    /** A host's shells, and what to call after a step has started a reboot or an address change. */
    record Access(Shells shells, Runnable reconnect) {}

    /** Empty while there is no link. */
    Optional<Access> to(Host host);

    static ShellLookup through(Shells local, Links links, Connector connector) {
        return host -> {
            if (host.isMaster()) {
                return Optional.of(new Access(local, () -> Timers.sleep(Duration.ofSeconds(3))));
            }
            Mac mac = Mac.parse(host.mac());
            return links.find(mac)
                    .filter(link -> host.target().endsWith(link.serial()))
                    .map(link -> new Access(link.shells(), () -> connector.reconnectLater(mac, link)));
        };
    }
}
