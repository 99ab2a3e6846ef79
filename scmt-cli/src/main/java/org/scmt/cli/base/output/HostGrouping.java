package org.scmt.cli.base.output;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.scmt.api.base.nodeset.NodeSets;

/** Groups hosts that have the same value, so that the value is printed once. */
public final class HostGrouping<T> {
    private final Map<T, List<String>> hosts = new LinkedHashMap<>();

    public void add(String host, T what) {
        hosts.computeIfAbsent(what, first -> new ArrayList<>()).add(host);
    }

    public int size() {
        return hosts.size();
    }

    /** Each thing once, with its hosts as a node set. */
    public void forEach(BiConsumer<String, T> action) {
        hosts.forEach((what, names) -> action.accept(NodeSets.fold(names), what));
    }
}
