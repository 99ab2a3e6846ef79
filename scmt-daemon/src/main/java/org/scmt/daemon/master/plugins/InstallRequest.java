package org.scmt.daemon.master.plugins;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Text;
import org.scmt.api.operations.ApplyCalls.Reference;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.daemon.master.scopes.NodeScope;
import org.scmt.invoked.Refusal;

/** Validates an install-plugin request, and computes what it would store. It changes nothing. */
public final class InstallRequest {
    private static final int MAX_VALUE_LENGTH = 16 * 1024;

    private final List<StepOwner> named;
    private final List<StepOwner> owners;
    private final Map<String, Install> before;

    public InstallRequest(Catalog catalog, Map<String, Install> before, List<String> names) {
        if (names.isEmpty()) {
            throw Refusal.badInput("Name a plugin. See: scmt plugins");
        }
        this.named = names.stream().map(catalog::installable).distinct().toList();
        this.owners = catalog.withRequirements(named);
        this.before = before;
        for (StepOwner owner : named) {
            if (!owner.problems().isEmpty()) {
                throw Refusal.badInput(
                        "The plugin " + owner.name() + " is broken:\n" + String.join("\n", owner.problems()));
            }
        }
    }

    public List<StepOwner> named() {
        return named;
    }

    /** The named plugins and what they require. */
    public List<StepOwner> owners() {
        return owners;
    }

    /** Without a scope, an installed plugin stays on its nodes, and a new one goes everywhere. */
    public List<Install> installs(Map<String, String> typedSettings, Optional<NodeScope> scope) {
        Map<String, Map<String, String>> settings = new HashMap<>();
        owners.forEach(owner -> settings.put(owner.name(), new TreeMap<>(keptSettings(before.get(owner.name())))));
        typedSettings.forEach((typed, value) -> {
            requireText(typed, value);
            String key = Spelling.key(typed);
            ownersOf(key)
                    .forEach(owner ->
                            requireNonNull(settings.get(owner.name())).put(key.substring(key.indexOf('.') + 1), value));
        });
        return owners.stream()
                .map(owner -> new Install(
                        owner.name(),
                        Install.DesiredState.INSTALLED,
                        requireNonNull(settings.get(owner.name())),
                        keptReferences(before.get(owner.name()), requireNonNull(settings.get(owner.name()))),
                        scopeOf(owner, scope)))
                .toList();
    }

    public static void requireText(String key, String value) {
        if (value.length() > MAX_VALUE_LENGTH || value.indexOf(0) >= 0) {
            throw Refusal.badInput("The value of " + Text.quote(key) + " must be text of at most 16 KiB.");
        }
    }

    /** The settings that an install starts from. */
    public static Map<String, String> keptSettings(@Nullable Install install) {
        return install == null || install.desiredState() == Install.DesiredState.PURGED ? Map.of() : install.settings();
    }

    /** A reference stays as long as its value does. */
    public static Map<String, Reference> keptReferences(@Nullable Install old, Map<String, String> settings) {
        Map<String, Reference> kept = new TreeMap<>(old == null ? Map.of() : old.references());
        kept.keySet().removeIf(key -> !Objects.equals(keptSettings(old).get(key), settings.get(key)));
        return kept;
    }

    /** A required plugin that is already installed keeps its nodes. The planner adds its dependants' nodes. */
    private NodeScope scopeOf(StepOwner owner, Optional<NodeScope> scope) {
        Install install = before.get(owner.name());
        return install != null && install.isWanted() && (scope.isEmpty() || !named.contains(owner))
                ? install.scope()
                : scope.orElse(NodeScope.EVERYWHERE);
    }

    /** The named plugins that have the setting or, if none does, the required ones that do. */
    private List<StepOwner> ownersOf(String key) {
        for (List<StepOwner> candidates : List.of(named, owners)) {
            List<StepOwner> found = candidates.stream()
                    .filter(owner -> spellings(owner).anyMatch(key::equals))
                    .toList();
            if (!found.isEmpty()) {
                return found;
            }
        }
        List<String> known = owners.stream()
                .flatMap(InstallRequest::spellings)
                .filter(name -> name.contains(".") == key.contains("."))
                .toList();
        throw Refusal.badInput(named.stream().map(StepOwner::name).collect(joining(", ")) + " has no setting "
                + Text.quote(key) + ". " + Spelling.suggest(key, known));
    }

    private static Stream<String> spellings(StepOwner owner) {
        return owner.manifest().settings().keySet().stream()
                .flatMap(key -> Stream.of(key, Spelling.key(owner.name()) + "." + key));
    }
}
