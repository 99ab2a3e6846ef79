package org.scmt.daemon.monitoring.actions;

import java.time.Duration;
import java.util.stream.Stream;
import org.scmt.api.monitoring.EventCalls;
import org.scmt.api.monitoring.EventInfo;
import org.scmt.daemon.base.common.Poll;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.ListSearch;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Refusal;

/** Handles requests that read the event log. */
public record EventActions(EventLog events) {
    private static final int BATCH = 500;

    public void addTo(Router router) {
        router.add(EventCalls.EVENTS, Role.VIEWER, this::list);
        router.add(EventCalls.FIND, Role.VIEWER, this::find);
    }

    /** A user's own events are the commands that the user gave. */
    private void find(EventCalls.FindEvents request, Call<EventInfo> call) {
        Stream<EventInfo> found = events.newestFirst(request.node())
                .filter(event -> !request.mine() || call.caller().name().equals(event.actor()));
        new ListSearch(request.page(), call.caller())
                .page(found, event -> ListSearch.text(event.kind(), event.node(), event.actor(), event.message()))
                .forEach(call::send);
    }

    private void list(EventCalls.Events request, Call<EventInfo> call) {
        if (request.last() < 0) {
            throw Refusal.badInput("The number of events cannot be negative.");
        }
        long sent = Math.max(
                0, events.latest() - (request.last() == 0 ? EventLog.KEPT : Math.min(request.last(), EventLog.KEPT)));
        for (Poll poll = Poll.every(Duration.ofMillis(100), call::isOpen);
                (request.follow() || sent < events.latest()) && poll.next(); ) {
            long next = Math.min(events.latest(), sent + BATCH);
            if (next > sent) {
                events.between(sent, next).forEach(call::send);
                poll.skipPause();
            }
            sent = next;
        }
    }
}
