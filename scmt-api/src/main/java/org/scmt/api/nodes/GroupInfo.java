package org.scmt.api.nodes;

import java.util.List;

/** A group, and the nodes that @name currently expands to. */
public record GroupInfo(String name, boolean builtIn, List<String> nodes) {}
