package org.scmt.daemon.master.plugins;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.BooleanUtils;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.daemon.base.config.ConfigErrors;
import org.scmt.daemon.base.config.Yaml;
import org.scmt.daemon.base.config.YamlFields;
import org.scmt.daemon.base.config.YamlReader;
import org.scmt.daemon.base.folders.Folder;
import org.scmt.daemon.base.folders.FolderFile;
import org.scmt.daemon.nodes.devices.Facts;

/**
 * The contents of plugin.yaml. The settings are the defaults.
 *
 * @param conflicts the plugins that must not share a node with this one. They need not exist.
 * @param packages the nodes' packages, by package manager. If it is empty, the plugin is for every node.
 * @param standbyWarning what a takeover leaves behind on the other master
 * @param maySleep whether an idle node may be switched off, because the plugin has no data and no service there
 */
public record Manifest(
        String description,
        List<String> requires,
        List<String> conflicts,
        Map<String, String> settings,
        Set<String> secrets,
        @Nullable String usage,
        @Nullable String uninstallWarning,
        @Nullable String standbyWarning,
        Map<String, List<String>> packages,
        boolean maySleep) {
    static final Manifest NONE =
            new Manifest("", List.of(), List.of(), Map.of(), Set.of(), null, null, null, Map.of(), false);
    private static final Pattern FILE_NAME = Pattern.compile("(?i)plugin\\.ya?ml");

    /** Whether the plugin may be set up on a node that has this package manager. */
    public boolean supports(String packageManager) {
        return packages.isEmpty() || packages.containsKey(packageManager);
    }

    public boolean conflictsWith(String plugin) {
        return conflicts.stream().anyMatch(plugin::equalsIgnoreCase);
    }

    static Manifest read(Folder folder, ConfigErrors errors) {
        String name = nameIn(folder);
        if (folder.files().containsKey(name) && !(folder.files().get(name) instanceof FolderFile.Small)) {
            errors.add(name, "is larger than 256 KiB. Is it the right file?");
        }
        return parse(name, bytesIn(folder), errors);
    }

    /** Returns a character for each byte of the file, which may be left out. */
    static String bytesIn(Folder folder) {
        return folder.files().get(nameIn(folder)) instanceof FolderFile.Small small ? small.bytes() : "";
    }

    private static String nameIn(Folder folder) {
        return folder.files().keySet().stream()
                .filter(FILE_NAME.asMatchPredicate())
                .findFirst()
                .orElse("plugin.yaml");
    }

    static Manifest parse(String file, String bytes, ConfigErrors errors) {
        YamlFields fields = new YamlFields(
                YamlReader.read(file, bytes.getBytes(ISO_8859_1), errors),
                Set.of(
                        "description",
                        "requires",
                        "conflicts",
                        "settings",
                        "secrets",
                        "usage",
                        "uninstall-warning",
                        "standby-warning",
                        "packages",
                        "may-sleep"),
                errors);
        Map<String, String> settings = settings(new YamlFields(fields.get("settings"), Set.of(), errors), errors);
        return new Manifest(
                Text.line(fields.text("description").orElse("").strip(), 200),
                names("requires", fields, errors),
                names("conflicts", fields, errors),
                settings,
                secrets(fields, settings.keySet(), errors),
                fields.text("usage").map(usage -> Text.printable(usage).strip()).orElse(null),
                warning("uninstall-warning", fields),
                warning("standby-warning", fields),
                packages(fields.get("packages"), errors),
                maySleep(fields, errors));
    }

    private static @Nullable String warning(String key, YamlFields fields) {
        return fields.text(key).map(text -> Text.line(text.strip(), 500)).orElse(null);
    }

    private static boolean maySleep(YamlFields fields, ConfigErrors errors) {
        Boolean flag = BooleanUtils.toBooleanObject(
                fields.text("may-sleep").orElse("false").strip());
        if (flag == null) {
            errors.add(fields.get("may-sleep").place(), "may-sleep is true or false.");
        }
        return BooleanUtils.isTrue(flag);
    }

    /** A step passes the names on without quotes, so none may look like an option or a pattern. */
    private static Map<String, List<String>> packages(Yaml yaml, ConfigErrors errors) {
        if (yaml instanceof Yaml.Sequence || yaml instanceof Yaml.Scalar) {
            errors.add(
                    yaml.place(),
                    "packages takes a list for each package manager, as in: {apt: [g++], dnf: [gcc-c++]}");
            return Map.of();
        }
        YamlFields lists = new YamlFields(yaml, Set.of("apt", "dnf", Facts.NO_PACKAGE_MANAGER), errors);
        Map<String, List<String>> packages = new TreeMap<>();
        for (String manager : lists.keys()) {
            List<String> names = names(manager, lists, errors);
            String place = lists.get(manager).place();
            names.stream()
                    .filter(name -> !name.matches("[A-Za-z0-9][\\w.+:-]{0,127}"))
                    .forEach(name -> errors.add(
                            place,
                            Text.quote(name) + " cannot be a package. Name it with letters, digits and . _ + : -"));
            if (manager.equals(Facts.NO_PACKAGE_MANAGER) && !names.isEmpty()) {
                errors.add(place, "SCMT cannot install packages without apt or dnf. Write: none: []");
            }
            packages.put(manager, names);
        }
        return packages;
    }

    /** An unknown name is an error, because a typo would leave the setting unprotected. */
    private static Set<String> secrets(YamlFields fields, Set<String> settings, ConfigErrors errors) {
        Set<String> secrets =
                names("secrets", fields, errors).stream().map(Spelling::key).collect(Collectors.toSet());
        secrets.stream()
                .filter(key -> !settings.contains(key))
                .forEach(key -> errors.add(
                        fields.get("secrets").place(),
                        Text.quote(key) + " is not one of the settings. " + Spelling.suggest(key, settings)));
        return secrets;
    }

    private static List<String> names(String key, YamlFields fields, ConfigErrors errors) {
        Yaml yaml = fields.get(key);
        List<Yaml> items = yaml instanceof Yaml.Sequence list ? list.items() : List.of(yaml);
        return items.stream()
                .flatMap(item -> YamlFields.text("each item of " + key, item, errors).stream())
                .flatMap(Pattern.compile("[,\\s]+")::splitAsStream)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }

    private static Map<String, String> settings(YamlFields fields, ConfigErrors errors) {
        Map<String, String> defaults = new TreeMap<>();
        for (String key : fields.keys()) {
            String value = fields.text(key).orElse("");
            if (!key.matches("[a-z][a-z0-9-]{0,63}") || value.indexOf(0) >= 0) {
                errors.add(
                        fields.get(key).place(),
                        Text.quote(key)
                                + " cannot be a setting. Name it with letters, digits and hyphens, and give it text.");
            }
            defaults.put(key, value);
        }
        return defaults;
    }
}
