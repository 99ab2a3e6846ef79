package org.scmt.daemon.master.plugins;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.api.base.Layout;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.base.folders.Folder;
import org.scmt.daemon.base.folders.FolderScanner;

/** Rescans the plugin folders and the exports, and keeps the catalog up to date. */
public final class PluginScanner {
    private static final int MAX_PLUGINS = 200;

    private final Layout layout;
    private final Installs installs;
    private final ValidManifests manifests;
    private final EventLog events;
    private final Runnable changed;
    private final Map<String, Slot> slots = new HashMap<>();
    private final Map<String, FolderScanner> exportScanners = new HashMap<>();
    private final Map<String, Folder> exports = new ConcurrentHashMap<>();
    private List<StepOwner> found = List.of();
    private Set<String> warned = Set.of();
    private volatile Catalog catalog = new Catalog(StepOwner.missing(StepOwner.CORE), List.of());

    private record Slot(FolderScanner scanner, FolderScanner.Scan scan, StepOwner owner) {}

    public PluginScanner(
            Layout layout, Installs installs, ValidManifests manifests, EventLog events, Runnable changed) {
        this.layout = layout;
        this.installs = installs;
        this.manifests = manifests;
        this.events = events;
        this.changed = changed;
        rescan();
    }

    public Catalog catalog() {
        return catalog;
    }

    /** Returns the files that each owner's master steps have exported for the nodes. */
    public Map<String, Folder> exports() {
        return Map.copyOf(exports);
    }

    public Catalog rescan() {
        return rescan(name -> true);
    }

    /** The periodic scan, of installed plugins only. A request about another plugin first scans all of them. */
    public void rescanThoseInUse() {
        rescan(inUse()::contains);
        Set<String> used = inUse();
        manifests.save(catalog.plugins().stream()
                .filter(plugin -> used.contains(plugin.name()))
                .toList());
    }

    private Set<String> inUse() {
        Set<String> used = new HashSet<>(installs.all().keySet());
        installs.all().keySet().forEach(name -> used.addAll(catalog.requirements(name)));
        return used;
    }

    private synchronized Catalog rescan(Predicate<String> wanted) {
        Set<String> names = pluginFolders();
        List<StepOwner> owners = new ArrayList<>(List.of(owner(StepOwner.CORE, "event.d")));
        for (String name : names) {
            Slot known = slots.get(name);
            owners.add(known == null || wanted.test(name) ? owner(name, "plugins/" + name) : known.owner());
        }
        Stream.concat(installs.all().keySet().stream(), manifests.plugins().stream())
                .distinct()
                .sorted()
                .filter(name -> !names.contains(name))
                .forEach(name -> owners.add(StepOwner.missing(name)));
        slots.keySet().removeIf(name -> !names.contains(name) && !name.equals(StepOwner.CORE));
        if (!owners.equals(found)) {
            found = owners;
            // Only a catalog knows all of a plugin's problems, as some are with what it requires.
            List<StepOwner> checked = new Catalog(owners.get(0), owners.subList(1, owners.size())).plugins();
            catalog = new Catalog(
                    owners.get(0),
                    checked.stream().map(manifests::restoreIfBroken).toList());
            changed.run();
        }
        owners.forEach(owner -> rescanExports(owner.name()));
        warnOfNews();
        return catalog;
    }

    /** Returns the problems that prevented files from being exported. */
    public synchronized List<String> rescanExports(String owner) {
        Path directory = layout.data().resolve("state").resolve(owner).resolve("export");
        FolderScanner.Scan scan = exportScanners
                .computeIfAbsent(owner, name -> new FolderScanner(List.of(directory)))
                .scan();
        if (!scan.folder().equals(exports.put(owner, scan.folder()))) {
            changed.run();
        }
        return scan.problems();
    }

    private StepOwner owner(String name, String folder) {
        Slot slot = slots.get(name);
        FolderScanner scanner = slot != null
                ? slot.scanner()
                : new FolderScanner(
                        List.of(layout.share().resolve(folder), layout.etc().resolve(folder)));
        FolderScanner.Scan scan = scanner.scan();
        if (slot == null || !slot.scan().equals(scan)) {
            slot = new Slot(scanner, scan, StepOwner.of(name, scan));
            slots.put(name, slot);
        }
        return slot.owner();
    }

    private Set<String> pluginFolders() {
        return Stream.of(layout.share(), layout.etc())
                .flatMap(
                        top -> Stream.ofNullable(top.resolve("plugins").toFile().listFiles(File::isDirectory))
                                .flatMap(Arrays::stream))
                .map(File::getName)
                .filter(name -> !name.startsWith(".") && !name.equals(StepOwner.CORE))
                .distinct()
                .limit(MAX_PLUGINS)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private void warnOfNews() {
        Set<String> warnings = new LinkedHashSet<>();
        for (StepOwner owner : catalog.owners()) {
            if (owner.isCore()
                    || installs.find(owner.name()).filter(Install::isWanted).isPresent()) {
                Stream.concat(owner.problems().stream(), owner.steps().warnings().stream())
                        .forEach(text -> warnings.add(owner.name() + ": " + text));
            }
        }
        warnings.stream()
                .filter(text -> !warned.contains(text))
                .forEach(text -> events.add(EventLog.Kind.WARNING, null, text));
        warned = warnings;
    }
}
