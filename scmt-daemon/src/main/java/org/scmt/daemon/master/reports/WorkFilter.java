package org.scmt.daemon.master.reports;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Mac;
import org.scmt.daemon.master.planner.StepGroup;

/**
 * The part of the work that a client follows.
 *
 * @param selection the hosts, or null for all
 * @param plugins the owners, or empty for all
 * @param events names such as master.members, or empty for all
 */
public record WorkFilter(@Nullable Selection selection, Set<String> plugins, List<String> events) {
    boolean covers(StepGroup group) {
        return (plugins.isEmpty() || plugins.contains(group.owner().name()))
                && (selection == null
                        || selection.has(group.host())
                        || (group.subject() != null
                                && selection.hasMac(group.subject().mac())))
                && (events.isEmpty() || events.contains(group.trigger().event()));
    }

    boolean coversLoginOf(Mac mac) {
        return plugins.isEmpty()
                && events.isEmpty()
                && (selection == null || selection.macs().contains(mac));
    }
}
