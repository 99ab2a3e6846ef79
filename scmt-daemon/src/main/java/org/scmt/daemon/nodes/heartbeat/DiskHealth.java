package org.scmt.daemon.nodes.heartbeat;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.scmt.api.base.Mac;
import org.scmt.daemon.base.common.Problem;
import org.scmt.daemon.nodes.devices.Facts;
import org.scmt.daemon.nodes.links.Link;
import org.scmt.daemon.nodes.links.Links;
import org.scmt.daemon.remote.shell.Scripts;

/** Whether each node's card still takes writes. bootstrap/probe.sh finds out, run once a minute by the sampler. */
public final class DiskHealth {
    private static final Duration LIMIT = Duration.ofSeconds(40);

    private final Links links;
    private final Scripts scripts;
    private final Runnable changed;
    /** By the serial of the enrolment, so that a new card starts without its predecessor's fault. */
    private final Map<String, Fault> faults = new ConcurrentHashMap<>();

    /** Why a node cannot take an install. */
    public enum Fault {
        FULL,
        READ_ONLY;

        public Problem problem() {
            return switch (this) {
                case FULL -> new Problem("Its disk is full", "delete something, or use a larger card.");
                case READ_ONLY ->
                    new Problem(
                            "Its root file system takes no writes, as when a card wears out",
                            "read its 'dmesg', and flash a new card.");
            };
        }
    }

    public DiskHealth(Links links, Scripts scripts, Runnable changed) {
        this.links = links;
        this.scripts = scripts;
        this.changed = changed;
    }

    public Map<String, Fault> faults() {
        return Map.copyOf(faults);
    }

    /** Asks now, and waits for the answer. Without one, what was known stands. */
    public void probe(Mac mac) {
        links.find(mac).ifPresent(link -> {
            try {
                note(link, link.runAsRoot(Scripts.bash(scripts.probe()), LIMIT).output());
            } catch (IOException e) {
                // The heartbeat deals with a node that does not answer.
            }
        });
    }

    /** Takes what the probe printed. */
    public void note(Link link, String report) {
        Fault fault = Facts.values(report, "fault", "full|read-only")
                .findFirst()
                .map(word -> word.equals("full") ? Fault.FULL : Fault.READ_ONLY)
                .orElse(null);
        if (fault != (fault == null ? faults.remove(link.serial()) : faults.put(link.serial(), fault))) {
            changed.run();
        }
    }
}
