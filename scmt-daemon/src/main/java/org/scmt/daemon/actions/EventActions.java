package org.scmt.daemon.actions;

import java.time.Duration;
import java.util.stream.Stream;
import org.scmt.api.Actions;
import org.scmt.api.EventInfo;
import org.scmt.api.FindCalls;
import org.scmt.daemon.access.Role;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.events.EventLog;
import org.scmt.invoked.Refusal;

/** Reading the events. */
public record EventActions(EventLog events) {
    private static final int BATCH = 500;

    public void addTo(Router router) {
        router.add(Actions.EVENTS, Role.VIEWER, this::list);
        router.add(FindCalls.EVENTS, Role.VIEWER, this::find);
    }

    /** Someone's own events are the commands that they gave. */
    private void find(FindCalls.FindEvents request, Call<EventInfo> call) {
        Stream<EventInfo> found = events.newestFirst(request.node())
                .filter(event -> !request.mine() || call.caller().name().equals(event.actor()));
        new Search(request.page(), call.caller())
                .page(found, event -> Search.text(event.kind(), event.node(), event.actor(), event.message()))
                .forEach(call::send);
    }

    private void list(Actions.Events request, Call<EventInfo> call) {
        if (request.last() < 0) {
            throw Refusal.badInput("The number of events cannot be negative.");
        }
        long sent = Math.max(
                0, events.latest() - (request.last() == 0 ? EventLog.KEPT : Math.min(request.last(), EventLog.KEPT)));
        while (call.isOpen() && (request.follow() || sent < events.latest())) {
            long next = Math.min(events.latest(), sent + BATCH);
            if (next > sent) {
                events.between(sent, next).forEach(call::send);
            } else {
                Timers.sleep(Duration.ofMillis(100));
            }
            sent = next;
        }
    }
}
