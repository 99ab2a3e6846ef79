package org.scmt.api.monitoring;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One metric over time. A gap is null.
 *
 * @param start the time of the first value, in seconds since 1970
 * @param step seconds from one value to the next
 */
public record Series(String metric, long start, long step, List<@Nullable Double> values) {}
