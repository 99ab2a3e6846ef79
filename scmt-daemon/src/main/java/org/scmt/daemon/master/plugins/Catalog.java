package org.scmt.daemon.master.plugins;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.daemon.base.folders.Folder;
import org.scmt.invoked.Refusal;

/** All step owners in dependency order: the core first, and each plugin after the plugins that it requires. */
public final class Catalog {
    private final Map<String, StepOwner> owners = new LinkedHashMap<>();
    private final Map<String, Set<String>> needs = new HashMap<>();
    private final Map<String, List<StepOwner>> rivals = new HashMap<>();
    private final Folder library;

    public Catalog(StepOwner core, Collection<StepOwner> plugins) {
        library = core.steps().folder().subfolder("lib");
        owners.put(StepOwner.CORE, core);
        Map<String, StepOwner> unplaced = new TreeMap<>();
        plugins.forEach(plugin -> unplaced.put(plugin.name(), plugin));
        // Declarations come last, because they may change what a plugin has set up.
        unplaced.values().stream()
                .sorted(Comparator.comparing(StepOwner::isDeclared))
                .forEach(plugin -> place(plugin, unplaced, new ArrayList<>()));
        List<StepOwner> placed = plugins();
        placed.forEach(plugin -> rivals.put(
                plugin.name(),
                placed.stream().filter(other -> conflict(plugin, other)).toList()));
    }

    private static boolean conflict(StepOwner one, StepOwner other) {
        return !one.name().equals(other.name())
                && (one.manifest().conflictsWith(other.name())
                        || other.manifest().conflictsWith(one.name()));
    }

    private StepOwner place(StepOwner plugin, Map<String, StepOwner> all, List<String> path) {
        StepOwner placed = owners.get(plugin.name());
        if (placed != null) {
            return placed;
        }
        path.add(plugin.name());
        placed = plugin;
        Set<String> needed = new TreeSet<>();
        for (String typed : plugin.manifest().requires()) {
            StepOwner required = lookUp(typed, all).orElse(null);
            if (required == null) {
                placed = placed.withProblem("It requires " + Text.quote(typed) + ", which is not a plugin. "
                        + Spelling.suggest(typed, all.keySet()));
            } else if (path.contains(required.name())) {
                String cycle = String.join(" -> ", path.subList(path.indexOf(required.name()), path.size())) + " -> "
                        + required.name();
                placed = placed.withProblem(
                        "These plugins require each other in a cycle: " + cycle + ". Remove one 'requires'.");
            } else {
                List<String> inherited = place(required, all, path).problems();
                if (!inherited.isEmpty()) {
                    placed = placed.withProblem(Text.line(
                            "It requires " + required.name() + ", which is broken. " + inherited.get(0), 600));
                }
                needed.add(required.name());
                needed.addAll(requirements(required.name()));
            }
        }
        path.remove(plugin.name());
        needs.put(plugin.name(), needed);
        owners.put(plugin.name(), placed);
        return placed;
    }

    private static Optional<StepOwner> lookUp(String typed, Map<String, StepOwner> among) {
        return Optional.ofNullable(among.get(typed))
                .or(() -> among.values().stream()
                        .filter(owner -> owner.name().equalsIgnoreCase(typed))
                        .findFirst());
    }

    public List<StepOwner> owners() {
        return List.copyOf(owners.values());
    }

    public List<StepOwner> plugins() {
        return owners().subList(1, owners.size());
    }

    public StepOwner get(String name) {
        return requireNonNull(owners.get(name));
    }

    /** Finds a plugin by name, ignoring letter case. */
    public StepOwner plugin(String typed) {
        return lookUp(typed, owners)
                .filter(owner -> !owner.isCore())
                .orElseThrow(() -> Refusal.badInput("There is no plugin " + Text.quote(typed) + ". "
                        + Spelling.suggest(
                                typed, plugins().stream().map(StepOwner::name).toList())));
    }

    /** Like plugin, for one that an admin wants to install or uninstall. */
    public StepOwner installable(String typed) {
        StepOwner plugin = plugin(typed);
        if (plugin.isAutomatic()) {
            String served = switch (plugin.name()) {
                case StepOwner.NETBOOT -> "the images of 'scmt image'.";
                case StepOwner.TIE_BREAKER -> "the second master of 'scmt standby'.";
                default -> "the packages, files and services of 'scmt apply' and 'scmt install-package'.";
            };
            throw Refusal.badInput(plugin.name() + " comes and goes with " + served);
        }
        return plugin;
    }

    /** All that an owner requires, directly or not, besides the core. */
    public Set<String> requirements(String name) {
        return needs.getOrDefault(name, Set.of());
    }

    /** Those owners and their requirements, in the order of their set-up. */
    public List<StepOwner> withRequirements(Collection<StepOwner> wanted) {
        return owners().stream()
                .filter(owner -> wanted.stream()
                        .anyMatch(one -> one.name().equals(owner.name())
                                || requirements(one.name()).contains(owner.name())))
                .toList();
    }

    /** Returns the plugins that must not share a node with this one, whichever of the two says so. */
    public List<StepOwner> rivals(StepOwner plugin) {
        return rivals.getOrDefault(plugin.name(), List.of());
    }

    /** Returns the step library, which is in the core's folder. */
    public Folder library() {
        return library;
    }
}
