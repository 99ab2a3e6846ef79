package org.scmt.daemon.master.plugins;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toUnmodifiableMap;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.scmt.daemon.base.config.ConfigErrors;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.database.Utf8;

/**
 * The last valid plugin.yaml of each plugin in use. It holds while the plugin is broken, or a typo would uninstall what
 * the plugin requires, and show its secrets.
 */
public final class ValidManifests {
    private final Database database;
    private volatile Map<String, String> files;

    public ValidManifests(Database database) {
        this.database = database;
        files = database
                .list(
                        row -> Map.entry(Utf8.text(row, "plugin"), new String(row.getBytes("manifest"), ISO_8859_1)),
                        "SELECT * FROM plugin_manifests")
                .stream()
                .collect(toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    Set<String> plugins() {
        return files.keySet();
    }

    StepOwner restoreIfBroken(StepOwner plugin) {
        String file = files.get(plugin.name());
        if (file == null) {
            return plugin;
        }
        // A full disk leaves a file empty, and a folder that is being copied lacks it.
        boolean emptied =
                !file.isEmpty() && Manifest.bytesIn(plugin.steps().folder()).isEmpty();
        StepOwner checked = emptied && plugin.problems().isEmpty()
                ? plugin.withProblem(
                        "Its plugin.yaml is empty or gone. Put it back, or write {} in it if it is to say nothing.")
                : plugin;
        return checked.problems().isEmpty()
                ? checked
                : checked.withManifest(Manifest.parse("plugin.yaml", file, new ConfigErrors()));
    }

    /** Forgets all other plugins. */
    void save(List<StepOwner> inUse) {
        Map<String, String> next = new HashMap<>();
        for (StepOwner plugin : inUse) {
            String file = plugin.problems().isEmpty()
                    ? Manifest.bytesIn(plugin.steps().folder())
                    : files.get(plugin.name());
            if (file != null) {
                next.put(plugin.name(), file);
            }
        }
        if (!next.equals(files)) {
            database.writeDurably(sql -> {
                sql.execute("DELETE FROM plugin_manifests");
                next.forEach((plugin, file) -> sql.execute(
                        "INSERT INTO plugin_manifests (plugin, manifest) VALUES (?, ?)",
                        Utf8.bytes(plugin),
                        file.getBytes(ISO_8859_1)));
            });
            files = Map.copyOf(next);
        }
    }
}
