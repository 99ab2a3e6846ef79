package org.scmt.api.monitoring;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Note;
import org.scmt.invoked.Action;

/** The actions that read metrics. Names here are part of the protocol. */
public final class MetricCalls {
    /** With no node, the history is the whole cluster's. The range is a duration such as 15m or 1y. */
    public record History(
            @Nullable String node,
            List<String> metrics,
            @Nullable String range) {}

    public record MetricName(String metric) {}

    public record Query(String xml) {}

    public static final Action<Arguments.Filter, HostMetrics> METRICS =
            new Action<>("metrics", Arguments.Filter.class, HostMetrics.class);
    public static final Action<History, Series> HISTORY = new Action<>("history", History.class, Series.class);
    public static final Action<Arguments.Chosen, MetricName> OWN_METRICS =
            new Action<>("own-metrics", Arguments.Chosen.class, MetricName.class);
    public static final Action<Query, QueryAnswer> QUERY = new Action<>("query", Query.class, QueryAnswer.class);
    public static final Action<Arguments.Nothing, Note> PROMETHEUS =
            new Action<>("prometheus", Arguments.Nothing.class, Note.class);

    private MetricCalls() {}
}
