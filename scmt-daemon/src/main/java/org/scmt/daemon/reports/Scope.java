package org.scmt.daemon.reports;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.scmt.api.Mac;
import org.scmt.daemon.plan.Job;

/**
 * The part of the work that someone follows.
 *
 * @param selection the hosts, or null for all
 * @param plugins the owners, or none for all
 * @param events as in master.members, or none for all
 */
public record Scope(@Nullable Selection selection, Set<String> plugins, List<String> events) {
    boolean covers(Job job) {
        return (plugins.isEmpty() || plugins.contains(job.owner().name()))
                && (selection == null
                        || selection.has(job.host())
                        || (job.subject() != null
                                && selection.hasMac(job.subject().mac())))
                && (events.isEmpty() || events.contains(job.trigger().event()));
    }

    boolean coversLoginOf(Mac mac) {
        return plugins.isEmpty()
                && events.isEmpty()
                && (selection == null || selection.macs().contains(mac));
    }
}
