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

/** Tracks whether each node's card is still writable. The sampler runs bootstrap/probe.sh once a minute to test it. */
public final class DiskHealth {
    private static final Duration LIMIT = Duration.ofSeconds(40);

    private final Links links;
    private final Scripts scripts;
    private final Runnable changed;
    /** Keyed by the enrolment's serial, so that a new card does not inherit the old card's fault. */
    private final Map<String, Fault> faults = new ConcurrentHashMap<>();

    /** Why nothing can be installed on a node. */
    public enum Fault {
        FULL,
        READ_ONLY;

        public Problem problem() {
            return switch (this) {
                case FULL -> new Problem("Its disk is full", "delete something, or use a larger card.");
                case READ_ONLY ->
                    new Problem(
                            "Its root file system is not writable, as when a card wears out",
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

    /** Probes now, and waits for the answer. Without an answer, the last known state is kept. */
    public void probe(Mac mac) {
        links.find(mac).ifPresent(link -> {
            try {
                note(link, link.runAsRoot(Scripts.bash(scripts.probe()), LIMIT).output());
            } catch (IOException e) {
                // The heartbeat deals with a node that does not answer.
            }
        });
    }

    /** Records the probe's output. */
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
