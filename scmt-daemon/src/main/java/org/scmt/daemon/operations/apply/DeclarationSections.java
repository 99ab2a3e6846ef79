package org.scmt.daemon.operations.apply;

import static java.util.stream.Collectors.joining;
import static org.scmt.daemon.operations.clusterfile.ClusterFile.scalar;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Text;
import org.scmt.daemon.master.declarations.Declaration;
import org.scmt.daemon.master.declarations.DeclarationStore;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.reports.Scopes;
import org.scmt.daemon.master.scopes.NodeScope;
import org.scmt.daemon.operations.clusterfile.ClusterFile;
import org.scmt.daemon.operations.clusterfile.NodeSetText;
import org.scmt.invoked.Refusal;

/** The sections packages, files and services. The entries for one name replace all that the cluster has for that name. */
final class DeclarationSections {
    private static final Set<String> SSH_SERVERS = Set.of("ssh", "sshd", "ssh.socket", "sshd.socket", "dropbear");

    private final Difference difference;
    private final ClusterState state;
    private final OnKey on;
    private final FileEntries files;
    private final Map<String, List<Declaration>> listed = new LinkedHashMap<>();

    DeclarationSections(Difference difference, Values values, ClusterState state, Set<String> groups) {
        this.difference = difference;
        this.state = state;
        this.on = new OnKey(new Scopes(state, groups), difference);
        this.files = new FileEntries(difference, values, state.declarations());
    }

    /** Packages with the same scope share an entry. */
    static List<ClusterFile.PackageEntry> exportPackages(ClusterState state, Scopes scopes) {
        Map<String, Set<String>> names = new TreeMap<>();
        all(Declaration.OfPackage.class, state)
                .forEach(one -> names.computeIfAbsent(scopes.textOf(one.scope()), text -> new TreeSet<>())
                        .add(one.name()));
        return names.entrySet().stream()
                .map(entry -> new ClusterFile.PackageEntry(
                        entry.getValue().stream().map(ClusterFile::scalar).toList(),
                        entry.getKey().equals(scopes.textOf(NodeScope.EVERYWHERE))
                                ? null
                                : NodeSetText.of(entry.getKey())))
                .toList();
    }

    static List<ClusterFile.FileEntry> exportFiles(ClusterState state, Scopes scopes) {
        return all(Declaration.OfFile.class, state)
                .map(file -> FileEntries.export(file, scopes))
                .toList();
    }

    static List<ClusterFile.ServiceEntry> exportServices(ClusterState state, Scopes scopes) {
        return all(Declaration.OfService.class, state)
                .map(service -> new ClusterFile.ServiceEntry(
                        scalar(service.name()),
                        service.running() ? null : scalar("stopped"),
                        OnKey.export(service.scope(), scopes)))
                .toList();
    }

    private static <T extends Declaration> Stream<T> all(Class<T> kind, ClusterState state) {
        return state.declarations().all().stream().filter(kind::isInstance).map(kind::cast);
    }

    ClusterState compare(String fileName, ClusterFile file, DeclarationStore store) {
        Set<String> kinds = new HashSet<>();
        if (file.packages() != null) {
            kinds.add(Declaration.OfPackage.KIND);
            file.packages().forEach(this::read);
        }
        if (file.files() != null) {
            kinds.add(Declaration.OfFile.KIND);
            file.files().forEach(entry -> files.read(entry, scopeOf(entry.on())).ifPresent(this::list));
        }
        if (file.services() != null) {
            kinds.add(Declaration.OfService.KIND);
            file.services().forEach(this::read);
        }
        Map<String, List<Declaration>> before = state.declarations().byLabel();
        Map<String, List<Declaration>> changes = new HashMap<>();
        listed.forEach((label, variants) -> {
            List<Declaration> old = before.get(label);
            if (difference.compare(label, old == null ? null : details(old), details(variants))) {
                changes.put(label, variants);
            }
        });
        before.forEach((label, variants) -> {
            if (kinds.contains(variants.get(0).kind()) && !listed.containsKey(label) && difference.leftOut(label)) {
                changes.put(label, List.of());
            }
        });
        difference.store(() -> store.saving(changes));
        return difference
                .read(
                        fileName,
                        () -> state.withDeclarations(state.declarations().with(changes)))
                .orElse(state);
    }

    private NodeScope scopeOf(@Nullable NodeSetText set) {
        return on.read(set, List.of()).orElse(NodeScope.EVERYWHERE);
    }

    private void read(ClusterFile.PackageEntry entry) {
        NodeScope scope = scopeOf(entry.on());
        entry.names()
                .forEach(typed -> difference
                        .read(typed, Declaration.OfPackage::parseName)
                        .ifPresent(name -> list(new Declaration.OfPackage(name, scope))));
    }

    private void read(ClusterFile.ServiceEntry entry) {
        NodeScope scope = scopeOf(entry.on());
        boolean running =
                difference.read(entry.state(), DeclarationSections::isRunning).orElse(true);
        difference.read(entry.name(), Declaration.OfService::parseName).ifPresent(name -> {
            if (!running && SSH_SERVERS.contains(name)) {
                difference.fault(
                        entry.name().place(), "SCMT reaches the nodes through " + name + ", so it must keep running.");
            }
            list(new Declaration.OfService(name, scope, running));
        });
    }

    private static boolean isRunning(String state) {
        if (!state.strip().matches("(?i)running|started|stopped")) {
            throw Refusal.badInput("A service's state is running or stopped, not " + Text.quote(state) + ".");
        }
        return !state.strip().equalsIgnoreCase("stopped");
    }

    private void list(Declaration declaration) {
        listed.computeIfAbsent(declaration.label(), label -> new ArrayList<>()).add(declaration);
    }

    private Map<String, Detail> details(List<Declaration> variants) {
        if (variants.get(0) instanceof Declaration.OfPackage) {
            return Map.of(
                    "on",
                    Detail.of(variants.stream()
                            .map(one -> on.scopes().textOf(one.scope()))
                            .distinct()
                            .sorted()
                            .collect(joining(" and "))));
        }
        Map<String, Detail> details = new LinkedHashMap<>();
        for (int at = 0; at < variants.size(); at++) {
            String entry = at == 0 ? "" : "entry " + (at + 1) + " ";
            details.put(entry + "on", on.detail(variants.get(at).scope()));
            if (variants.get(at) instanceof Declaration.OfFile file) {
                FileEntries.details(file).forEach((name, detail) -> details.put(entry + name, detail));
            } else if (variants.get(at) instanceof Declaration.OfService service) {
                details.put(entry + "state", Detail.of(service.running() ? "running" : "stopped"));
            }
        }
        return details;
    }
}
