package org.scmt.api.nodes;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A group, and the nodes that @name currently expands to. A group of boards with the same facts has a condition. */
public record GroupInfo(
        String name,
        boolean builtIn,
        List<String> nodes,
        @Nullable String condition) {}
