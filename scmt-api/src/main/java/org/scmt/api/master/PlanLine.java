package org.scmt.api.master;

import java.util.List;

/** A step that an install would run, and where. */
public record PlanLine(String owner, String event, String step, List<String> hosts) {}
