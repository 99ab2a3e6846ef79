package org.scmt.api.monitoring;

import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Find;
import org.scmt.invoked.Action;

/** The actions that read the event log. Names here are part of the protocol. */
public final class EventCalls {
    public record Events(int last, boolean follow) {}

    /** As {@link Find}, and only the events of one node if it is named. */
    public record FindEvents(
            @Nullable String node, @Nullable String search, boolean mine, int skip, int limit) {
        public Find page() {
            return new Find(search, mine, skip, limit);
        }
    }

    public static final Action<Events, EventInfo> EVENTS = new Action<>("events", Events.class, EventInfo.class);

    public static final Action<FindEvents, EventInfo> FIND =
            new Action<>("find-events", FindEvents.class, EventInfo.class);

    private EventCalls() {}
}
