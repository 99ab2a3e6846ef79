package org.scmt.daemon.recovery.backup;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.scmt.api.base.Mac;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.Node;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.nodes.links.Link;
import org.scmt.daemon.nodes.links.Links;
import org.scmt.daemon.remote.shell.Duplex;

/**
 * The nodes that could hold a backup copy now.
 *
 * @param wanted whether there are nodes, and daily backups
 * @param reachable by id
 * @param outline changes when an existing copy would lack a node, a user or a plugin
 */
public record CopyHolders(boolean wanted, List<Holder> reachable, List<?> outline) {
    /** After a new login, a node counts as a different holder, because its card may have changed. */
    public record Holder(String name, Duplex.Starter asRoot) {}

    private record Over(Link link) implements Duplex.Starter {
        @Override
        public Duplex start(List<String> command, Duration limit) throws IOException {
            return link.startAsRoot(command, limit);
        }
    }

    public static CopyHolders of(ClusterState state, Links links) {
        List<Node> nodes =
                state.nodes().stream().filter(node -> !node.host().isMaster()).toList();
        List<Holder> reachable = nodes.stream()
                .filter(Node::up)
                .map(Node::host)
                .flatMap(host ->
                        links.find(Mac.parse(host.mac())).stream().map(link -> new Holder(host.name(), new Over(link))))
                .toList();
        List<?> ofNodes =
                state.nodes().stream().map(node -> outline(state, node.host())).toList();
        List<?> outline = List.of(ofNodes, outline(state, state.master()), state.users(), state.installs());
        return new CopyHolders(!nodes.isEmpty() && state.settings().backup().keep() > 0, reachable, outline);
    }

    private static List<?> outline(ClusterState state, Host host) {
        Stream<String> owners = state.catalog().owners().stream().map(StepOwner::name);
        return List.of(
                host.target(),
                host.id(),
                owners.filter(state.ledgerOf(host)::hasPassed).toList());
    }
}
