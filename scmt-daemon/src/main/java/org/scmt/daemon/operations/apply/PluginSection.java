package org.scmt.daemon.operations.apply;

import static org.scmt.daemon.operations.clusterfile.ClusterFile.scalar;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Text;
import org.scmt.api.operations.ApplyCalls;
import org.scmt.api.operations.ApplyCalls.Kind;
import org.scmt.api.operations.ApplyCalls.Line;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.daemon.base.config.Yaml.Scalar;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.plugins.Install;
import org.scmt.daemon.master.plugins.InstallRequest;
import org.scmt.daemon.master.plugins.Installs;
import org.scmt.daemon.master.plugins.Secrets;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.reports.Scopes;
import org.scmt.daemon.master.scopes.NodeScope;
import org.scmt.daemon.operations.clusterfile.ClusterFile;
import org.scmt.daemon.operations.clusterfile.Value;

/** The section plugins. What a plugin requires needs no entry, because the planner adds it. */
record PluginSection(Difference difference, Values values, Installs installs, Set<String> groups) {
    static Map<Scalar, ClusterFile.PluginEntry> export(ClusterState state, Scopes scopes) {
        Map<Scalar, ClusterFile.PluginEntry> entries = new LinkedHashMap<>();
        for (Install install : wanted(state)) {
            StepOwner plugin = state.catalog().get(install.name());
            Map<Scalar, Value> settings = new LinkedHashMap<>();
            knownSettings(plugin, install.settings())
                    .forEach((key, value) -> settings.put(
                            scalar(key),
                            referenceOf(plugin, install, key)
                                    .<Value>map(reference -> new Value.External("", reference))
                                    .orElse(Value.of(value))));
            entries.put(
                    scalar(install.name()),
                    new ClusterFile.PluginEntry(
                            OnKey.export(install.scope(), scopes), settings.isEmpty() ? null : settings));
        }
        return entries;
    }

    private static List<Install> wanted(ClusterState state) {
        return state.installs().values().stream()
                .filter(Install::isWanted)
                .sorted(Comparator.comparing(Install::name))
                .toList();
    }

    /** What an export has in the place of a secret. For one that came from no reference, it names a file but does not write it. */
    private static Optional<ApplyCalls.Reference> referenceOf(StepOwner plugin, Install install, String key) {
        return Optional.ofNullable(install.references().get(key))
                .or(() -> Optional.of(secretFile(plugin, key))
                        .filter(file -> isSecret(plugin, key, install.settings().getOrDefault(key, ""))));
    }

    private static ApplyCalls.Reference secretFile(StepOwner plugin, String key) {
        return new ApplyCalls.Reference("secrets/" + plugin.name() + "." + key, false);
    }

    private static boolean isSecret(StepOwner plugin, String key, String value) {
        return !value.isEmpty() && Secrets.isSecret(plugin, key, value);
    }

    /** A plugin may have dropped a setting since it was stored. */
    private static Map<String, String> knownSettings(StepOwner plugin, Map<String, String> settings) {
        Map<String, String> known = new TreeMap<>(settings);
        known.keySet().retainAll(plugin.manifest().settings().keySet());
        return known;
    }

    ClusterState compare(Map<Scalar, ClusterFile.PluginEntry> entries, ClusterState before) {
        Map<StepOwner, ClusterFile.PluginEntry> listed = new LinkedHashMap<>();
        entries.forEach((typed, entry) -> difference
                .read(
                        typed,
                        name -> new InstallRequest(before.catalog(), Map.of(), List.of(name))
                                .named()
                                .get(0))
                .ifPresent(plugin -> listed.put(plugin, entry)));
        List<Install> changes = new ArrayList<>(withdrawals(listed.keySet(), before));
        // The old scopes of the listed plugins must not count as part of a cycle.
        Map<String, Install> after = new HashMap<>(before.installs());
        changes.forEach(change -> after.put(change.name(), change));
        listed.keySet().forEach(plugin -> after.remove(plugin.name()));
        listed.forEach((plugin, entry) -> {
            OnKey on = new OnKey(new Scopes(before.withInstalls(Map.copyOf(after)), groups), difference);
            Install old = before.installs().get(plugin.name());
            Map<String, String> settings = settings(plugin, entry, old);
            Install install = new Install(
                    plugin.name(),
                    Install.DesiredState.INSTALLED,
                    settings,
                    references(entry, old, settings),
                    on.read(entry.on(), List.of(plugin.name())).orElse(NodeScope.EVERYWHERE));
            boolean changed = difference.compare(
                    "plugin " + plugin.name(),
                    old == null || !old.isWanted() ? null : details(plugin, old, on),
                    details(plugin, install, on));
            after.put(plugin.name(), changed || old == null ? install : old);
            if (changed) {
                changes.add(install);
            }
        });
        difference.store(() -> installs.saving(changes));
        return before.withInstalls(Map.copyOf(after));
    }

    /** A plugin's data and settings stay, as after uninstall-plugin without --purge. */
    private List<Install> withdrawals(Set<StepOwner> listed, ClusterState state) {
        List<StepOwner> needed = state.catalog().withRequirements(listed);
        return wanted(state).stream()
                .filter(install -> !needed.contains(state.catalog().get(install.name())))
                .filter(install -> difference.leftOut("plugin " + install.name()))
                .map(install -> install.with(Install.DesiredState.UNINSTALLED))
                .toList();
    }

    private Map<String, String> settings(StepOwner plugin, ClusterFile.PluginEntry entry, @Nullable Install old) {
        Map<String, String> stored = knownSettings(plugin, InstallRequest.keptSettings(old));
        Map<String, String> settings = new TreeMap<>();
        Set<String> known = plugin.manifest().settings().keySet();
        settingsOf(entry).forEach((typed, value) -> {
            String key = Spelling.key(typed.text());
            if (known.contains(key)) {
                difference
                        .read(value.place(), () -> textOf(plugin, key, value, old))
                        .ifPresent(text -> settings.put(key, text));
            } else {
                difference.fault(
                        typed.place(),
                        plugin.name() + " has no setting " + Text.quote(key) + ". " + Spelling.suggest(key, known));
            }
        });
        stored.forEach((key, value) -> {
            if (!settings.containsKey(key) && !difference.leftOut("setting " + plugin.name() + "." + key)) {
                settings.put(key, value);
            }
        });
        return settings;
    }

    private static Map<String, ApplyCalls.Reference> references(
            ClusterFile.PluginEntry entry, @Nullable Install old, Map<String, String> settings) {
        Map<String, ApplyCalls.Reference> references = InstallRequest.keptReferences(old, settings);
        settingsOf(entry)
                .forEach((typed, value) -> references.compute(
                        Spelling.key(typed.text()),
                        (key, kept) -> value instanceof Value.External external ? external.reference() : null));
        return references;
    }

    private String textOf(StepOwner plugin, String key, Value value, @Nullable Install old) {
        // An export may be applied where its references lead nowhere.
        String stored = InstallRequest.keptSettings(old).get(key);
        if (old != null
                && stored != null
                && values.isMissing(value)
                && referenceOf(plugin, old, key).equals(Optional.of(((Value.External) value).reference()))) {
            difference.tell(new Line(
                    Kind.NOTE,
                    value.place() + ": "
                            + Text.quote(((Value.External) value).reference().name()) + " was not found, so " + key
                            + " keeps its value."));
            return stored;
        }
        String text =
                value instanceof Value.External ? StringUtils.stripEnd(values.text(value), "\n") : values.text(value);
        InstallRequest.requireText(key, text);
        if (value instanceof Value.Literal && isSecret(plugin, key, text)) {
            difference.tell(new Line(
                    Kind.NOTE,
                    value.place() + ": " + key + " is a secret. Keep it out of this file: write {file: "
                            + secretFile(plugin, key).name() + "}"));
        }
        return text;
    }

    private static Map<String, Detail> details(StepOwner plugin, Install install, OnKey on) {
        Map<String, Detail> details = new LinkedHashMap<>(Map.of("on", on.detail(install.scope())));
        knownSettings(plugin, install.settings())
                .forEach((key, value) -> details.put(
                        "setting " + key,
                        referenceOf(plugin, install, key)
                                .map(reference -> Detail.hidden(List.of(reference, value)))
                                .orElse(Detail.of(value))));
        return details;
    }

    private static Map<Scalar, Value> settingsOf(ClusterFile.PluginEntry entry) {
        return Objects.requireNonNullElse(entry.settings(), Map.of());
    }
}
