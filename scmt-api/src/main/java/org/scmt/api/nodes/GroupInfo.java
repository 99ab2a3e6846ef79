package org.scmt.api.nodes;

import java.util.List;

/** What @name stands for now. */
public record GroupInfo(String name, boolean builtIn, List<String> nodes) {}
