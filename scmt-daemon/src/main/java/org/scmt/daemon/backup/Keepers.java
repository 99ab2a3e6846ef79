package org.scmt.daemon.backup;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.scmt.api.Mac;
import org.scmt.daemon.links.Link;
import org.scmt.daemon.links.Links;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.plan.Node;
import org.scmt.daemon.plan.World;
import org.scmt.daemon.plugins.Owner;
import org.scmt.daemon.shell.Duplex;

/**
 * Who could keep a copy now.
 *
 * @param wanted whether there are nodes, and daily backups
 * @param reachable by id
 * @param outline differs once a copy lacks a node, a user or a plugin
 */
public record Keepers(boolean wanted, List<Keeper> reachable, List<?> outline) {
    /** A node that has logged in anew is another keeper, as anything may have happened to its card. */
    public record Keeper(String name, Duplex.Starter asRoot) {}

    private record Over(Link link) implements Duplex.Starter {
        @Override
        public Duplex start(List<String> command, Duration limit) throws IOException {
            return link.startAsRoot(command, limit);
        }
    }

    public static Keepers of(World world, Links links) {
        List<Node> nodes =
                world.nodes().stream().filter(node -> !node.host().isMaster()).toList();
        return new Keepers(
                !nodes.isEmpty() && world.settings().backup().keep() > 0,
                nodes.stream()
                        .filter(Node::up)
                        .map(Node::host)
                        .flatMap(host -> links.find(Mac.parse(host.mac())).stream()
                                .map(link -> new Keeper(host.name(), new Over(link))))
                        .toList(),
                List.of(
                        world.nodes().stream()
                                .map(node -> outline(world, node.host()))
                                .toList(),
                        outline(world, world.master()),
                        world.users(),
                        world.installs()));
    }

    private static List<?> outline(World world, Host host) {
        return List.of(
                host.target(),
                host.id(),
                world.catalog().owners().stream()
                        .map(Owner::name)
                        .filter(world.page(host)::hasPassed)
                        .toList());
    }
}
