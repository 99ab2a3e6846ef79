package org.scmt.daemon.monitoring.metrics;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.scmt.api.monitoring.HostMetrics;

/** A host's metrics at one moment. */
public record Reading(Instant time, Map<String, Double> values, List<HostMetrics.Port> ports) {}
