package org.scmt.daemon.master.planner;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.api.base.Ipv4;
import org.scmt.daemon.base.config.AddressPlan;
import org.scmt.daemon.master.netboot.Netboot;
import org.scmt.daemon.master.netboot.NodeRoot;

/** The lines of SCMT_IMAGES_FILE and SCMT_ROOTS_FILE. */
final class NetbootLists {
    private record Board(String name, Ipv4 address, String mac) {}

    private NetbootLists() {}

    /** Folder, platform, whether new boards may get it, and when it was unpacked. */
    static Stream<String> images(Netboot netboot) {
        return netboot.byName().stream()
                .map(image -> image.contents() == null
                        ? image.folder()
                        : String.join(
                                "\t",
                                image.folder(),
                                image.contents().platform().toString(),
                                String.valueOf(image.isDefault() || image.scope() != null),
                                String.valueOf(image.contents().unpackedMillis())));
    }

    /** Name, address, MAC, the root's folder, the image's folder, current or former, and the addresses that may mount it. */
    static Stream<String> roots(ClusterState state) {
        Netboot netboot = state.netboot();
        if (netboot.roots().isEmpty()) {
            return Stream.empty();
        }
        AddressPlan plan = state.settings().cluster().addresses();
        Map<String, Board> boards = new HashMap<>();
        state.presets()
                .expected()
                .forEach((mac, board) -> boards.put(
                        board.key(), new Board(plan.name(board.id()), plan.address(board.id()), mac.toString())));
        state.nodes().stream()
                .map(Node::host)
                .forEach(host -> boards.put(host.key(), new Board(host.name(), host.address(), host.mac())));
        return netboot.roots().values().stream()
                .sorted(Comparator.comparing(NodeRoot::key))
                .flatMap(root -> {
                    // A root that is left out would be deleted. Its board may be missing only from this snapshot.
                    Board board = boards.getOrDefault(root.key(), new Board("-", plan.master(), "-"));
                    String clients = Stream.concat(
                                    Stream.of(board.address()),
                                    Stream.ofNullable(netboot.leases().get(root.key())))
                            .filter(address -> !plan.isInPool(address))
                            .distinct()
                            .map(Ipv4::toString)
                            .collect(Collectors.joining(","));
                    BiFunction<NodeRoot.Layers, String, String> line = (layers, role) -> String.join(
                            "\t",
                            board.name(),
                            board.address().toString(),
                            board.mac(),
                            layers.folder(),
                            netboot.get(layers.image()).folder(),
                            boards.containsKey(root.key()) ? role : "unused",
                            clients);
                    return Stream.concat(
                            Stream.of(line.apply(root.layers(), "current")),
                            Stream.ofNullable(root.former()).map(former -> line.apply(former, "former")));
                });
    }
}
