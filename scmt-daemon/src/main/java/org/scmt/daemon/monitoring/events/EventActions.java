package org.scmt.daemon.monitoring.events;

import org.scmt.api.base.Actions;
import org.scmt.api.base.FindCalls;
import org.scmt.api.monitoring.EventInfo;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.ListSearch;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Refusal;
import java.time.Duration;
import java.util.stream.Stream;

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
        new ListSearch(request.page(), call.caller())
                .page(found, event -> ListSearch.text(event.kind(), event.node(), event.actor(), event.message()))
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
