package org.scmt.daemon.master.declarations;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.daemon.base.folders.Folder;
import org.scmt.daemon.master.scopes.NodeScope;
import org.scmt.invoked.Refusal;

/** All declarations, and the folder that tells the declared steps about those of one node. */
public final class Declarations {
    public static final Declarations NONE = new Declarations(List.of());

    /** Each list's file has the name of the variable that holds its path. */
    public static final String LIST_PREFIX = "SCMT_DECLARED_";

    private static final int MAX_DECLARATIONS = 2000;
    private static final int MAX_BYTES = 4 << 20;

    private final List<Declaration> all;
    private final Set<NodeScope> scopes;

    /** Nodes in the same scopes share one folder. */
    private final Map<Set<NodeScope>, Folder> folders = new ConcurrentHashMap<>();

    /** Declarations with the same label keep their order. */
    Declarations(List<Declaration> unsorted) {
        all = unsorted.stream().sorted(Comparator.comparing(Declaration::label)).toList();
        scopes = all.stream().map(Declaration::scope).collect(Collectors.toSet());
    }

    public List<Declaration> all() {
        return all;
    }

    public Set<NodeScope> scopes() {
        return scopes;
    }

    public Map<String, List<Declaration>> byLabel() {
        return all.stream().collect(Collectors.groupingBy(Declaration::label, TreeMap::new, Collectors.toList()));
    }

    /** Replaces the declarations with those labels. An empty list removes the label. */
    public Declarations with(Map<String, List<Declaration>> changes) {
        List<Declaration> after = Stream.concat(
                        all.stream().filter(one -> !changes.containsKey(one.label())),
                        changes.values().stream().flatMap(List::stream))
                .toList();
        long bytes = after.stream()
                .mapToLong(one -> one instanceof Declaration.OfFile file
                        ? file.content().file().size()
                        : 0)
                .sum();
        if (after.size() > MAX_DECLARATIONS || bytes > MAX_BYTES) {
            throw Refusal.badInput(
                    "A cluster has at most " + MAX_DECLARATIONS
                            + " declared packages, files and services, and 4 MiB in those files. Share larger files through /cluster.");
        }
        return changes.isEmpty() ? this : new Declarations(after);
    }

    /** The predicate tells whether a scope covers the node. Of two declarations with one label, the later one counts. */
    public Folder folderFor(Predicate<NodeScope> covers) {
        return folders.computeIfAbsent(scopes.stream().filter(covers).collect(Collectors.toSet()), covering -> {
            Map<String, Declaration> own = new TreeMap<>();
            all.stream().filter(one -> covering.contains(one.scope())).forEach(one -> own.put(one.label(), one));
            return DeclaredFolder.of(own.values());
        });
    }
}
