package org.scmt.daemon.monitoring.metrics;

import org.scmt.api.monitoring.HostMetrics;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** A host's metrics at one moment. */
public record Reading(Instant time, Map<String, Double> values, List<HostMetrics.Port> ports) {}
