package org.scmt.daemon.master.planner;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.daemon.base.folders.Folder;
import org.scmt.daemon.base.folders.FolderFile;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.users.User;
import org.scmt.daemon.nodes.devices.Facts;

/** The host lists that steps get. The reconciler may delay new lists, so that many changes arrive as one. */
public record HostLists(
        Listing nodes,
        FolderFile hostKeys,
        FolderFile repositories,
        FolderFile users,
        FolderFile groups,
        FolderFile images,
        FolderFile roots,
        Map<String, Listing> members) {

    public static final String MEMBERS = "SCMT_MEMBERS_FILE";

    public record Listing(Set<String> targets, FolderFile file) {
        static final Listing EMPTY = of(List.of());

        static Listing of(List<Host> hosts) {
            return new Listing(
                    hosts.stream().map(Host::target).collect(Collectors.toSet()),
                    lines(hosts.stream().map(Listing::line)));
        }

        private static String line(Host host) {
            Facts facts = host.facts();
            return Stream.of(
                            host.name(),
                            host.address(),
                            host.mac(),
                            facts.cores(),
                            facts.memoryMiB(),
                            facts.architecture())
                    .map(String::valueOf)
                    .collect(joining("\t"));
        }
    }

    public static HostLists of(ClusterState state) {
        // The lists grant access, such as to /cluster, so an unapproved card must not be on them.
        List<Host> boards = state.nodes().stream()
                .filter(node -> !node.pending())
                .map(Node::host)
                .filter(host -> !host.isMaster())
                .toList();
        Map<String, Listing> members = new HashMap<>();
        for (StepOwner owner : state.catalog().owners()) {
            List<Host> hosts = state.wants(owner)
                    ? state.members(owner).stream().map(Node::host).toList()
                    : List.of();
            if (!hosts.isEmpty()) {
                members.put(owner.name(), Listing.of(hosts));
            }
        }
        String cache = "http://" + state.master().address() + ":9999";
        return new HostLists(
                Listing.of(boards),
                lines(boards.stream().map(host -> host.name() + "," + host.address() + " " + host.hostKey())),
                lines(Stream.concat(
                                boards.stream().flatMap(host -> host.facts().repositories().stream()),
                                state.netboot().mirrors())
                        .filter(server -> !server.equals(cache))
                        .distinct()
                        .sorted()),
                lines(state.users().stream().map(User::line)),
                lines(state.nodes().stream()
                        .filter(node -> !node.pending() && !node.groups().isEmpty())
                        .map(node -> node.host().name() + "\t" + String.join(",", new TreeSet<>(node.groups())))),
                lines(NetbootLists.images(state.netboot())),
                lines(NetbootLists.roots(state)),
                members);
    }

    public Listing membersOf(StepOwner owner) {
        return members.getOrDefault(owner.name(), Listing.EMPTY);
    }

    /** An owner's lists, by the variables that name them. */
    public Map<String, FolderFile> lists(StepOwner owner) {
        return lists(membersOf(owner));
    }

    /** Returns the lists of an owner that has no members yet. A host gets them once for all such owners. */
    public Folder sharedLists() {
        return Folder.of(lists(Listing.EMPTY));
    }

    private Map<String, FolderFile> lists(Listing members) {
        return Map.of(
                "SCMT_NODES_FILE",
                nodes.file(),
                MEMBERS,
                members.file(),
                "SCMT_HOST_KEYS_FILE",
                hostKeys,
                "SCMT_REPOSITORIES_FILE",
                repositories,
                "SCMT_USERS_FILE",
                users,
                "SCMT_GROUPS_FILE",
                groups,
                "SCMT_IMAGES_FILE",
                images,
                "SCMT_ROOTS_FILE",
                roots);
    }

    /** Whether a member in these lists is missing from the later lists. */
    public boolean losesMemberIn(HostLists later) {
        return members.entrySet().stream()
                .anyMatch(list -> !later.members
                        .getOrDefault(list.getKey(), Listing.EMPTY)
                        .targets()
                        .containsAll(list.getValue().targets()));
    }

    private static FolderFile lines(Stream<String> lines) {
        return new FolderFile.Small(0644, lines.map(line -> line + "\n").collect(joining()));
    }
}
