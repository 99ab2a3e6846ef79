package org.scmt.cli.nodes;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.nodes.GroupInfo;
import org.scmt.api.nodes.NodeInfo;
import org.scmt.invoked.Json;

/**
 * Formats the cluster's inventory for other tools.
 *
 * @param masterKey present if the caller may use it. Anyone else logs in as themselves.
 */
public record Inventory(List<NodeInfo> nodes, List<GroupInfo> groups, Optional<Path> masterKey) {
    /** What a dynamic inventory prints for --list. */
    public String forAnsible() {
        Map<String, Object> inventory = new LinkedHashMap<>();
        Map<String, Set<String>> hosts = new LinkedHashMap<>();
        // Ansible's group names have no hyphens.
        groups.forEach(group -> hosts.computeIfAbsent(group.name().replace('-', '_'), first -> new LinkedHashSet<>())
                .addAll(group.nodes()));
        hosts.forEach((name, members) -> inventory.put(name, Map.of("hosts", members)));
        Map<String, Object> variables = new LinkedHashMap<>();
        nodes.forEach(node -> variables.put(requireNonNull(node.name()), variablesOf(node)));
        inventory.put("_meta", Map.of("hostvars", variables));
        return Json.write(inventory);
    }

    /** What it prints for --host. */
    public String forAnsible(String host) {
        return Json.write(nodes.stream()
                .filter(node -> host.equals(node.name()))
                .map(this::variablesOf)
                .findAny()
                .orElse(Map.of()));
    }

    private Map<String, Object> variablesOf(NodeInfo node) {
        Map<String, Object> variables = new TreeMap<>(Map.of(
                "ansible_host",
                requireNonNull(node.ip()),
                "scmt_id",
                requireNonNull(node.id()),
                "scmt_mac",
                node.mac()));
        masterKey.ifPresent(key -> variables.putAll(Map.of(
                "ansible_user", "scmt", "ansible_ssh_private_key_file", key.toString(), "ansible_become", true)));
        return variables;
    }

    /** A file for /etc/clustershell/groups.d. */
    public String forClusterShell() {
        return groups.stream()
                .map(group -> "\n  " + Json.write(group.name()) + ": " + Json.write(NodeSets.fold(group.nodes())))
                .collect(joining("", "scmt:", ""));
    }

    public String forSsh() {
        String login = masterKey
                .map(key -> "    User scmt\n    IdentityFile " + key + "\n    IdentitiesOnly yes\n")
                .orElse("");
        return nodes.stream()
                .map(node -> "Host " + node.name() + "\n    HostName " + node.ip() + "\n" + login)
                .collect(joining("\n"))
                .stripTrailing();
    }
}
