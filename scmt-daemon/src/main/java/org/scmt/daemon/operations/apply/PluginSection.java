package org.scmt.daemon.operations.apply;

import static org.scmt.daemon.operations.clusterfile.ClusterFile.scalar;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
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
                            isSecret(plugin, key, value)
                                    ? new Value.External("", secretFile(plugin, key))
                                    : Value.of(value)));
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
            Install install = new Install(
                    plugin.name(),
                    Install.DesiredState.INSTALLED,
                    settings(plugin, entry, old),
                    on.read(entry.on(), List.of(plugin.name())).orElse(NodeScope.EVERYWHERE));
            boolean changed = difference.compare(
                    "plugin " + plugin.name(),
                    old == null || !old.isWanted() ? null : details(plugin, old, on, entry),
                    details(plugin, install, on, entry));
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
                        .read(value.place(), () -> textOf(plugin, key, value, stored.get(key)))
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

    private String textOf(StepOwner plugin, String key, Value value, @Nullable String stored) {
        // An export names a file for each secret, but does not write it.
        if (stored != null
                && values.isMissing(value)
                && ((Value.External) value).reference().equals(secretFile(plugin, key))) {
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
        } else if (value instanceof Value.External && !isSecret(plugin, key, text) && !text.equals(stored)) {
            difference.tell(new Line(
                    Kind.NOTE,
                    value.place() + ": " + plugin.name() + " does not declare " + key
                            + " secret, so export and logs may show it."));
        }
        return text;
    }

    /** A value from outside the file is not shown either. */
    private static Map<String, Detail> details(
            StepOwner plugin, Install install, OnKey on, ClusterFile.PluginEntry entry) {
        Set<String> external = settingsOf(entry).entrySet().stream()
                .filter(setting -> setting.getValue() instanceof Value.External)
                .map(setting -> Spelling.key(setting.getKey().text()))
                .collect(Collectors.toSet());
        Map<String, Detail> details = new LinkedHashMap<>(Map.of("on", on.detail(install.scope())));
        knownSettings(plugin, install.settings())
                .forEach((key, value) -> details.put(
                        "setting " + key,
                        isSecret(plugin, key, value) || external.contains(key)
                                ? Detail.hidden(value)
                                : Detail.of(value)));
        return details;
    }

    private static Map<Scalar, Value> settingsOf(ClusterFile.PluginEntry entry) {
        return Objects.requireNonNullElse(entry.settings(), Map.of());
    }
}
