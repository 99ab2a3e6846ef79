package org.scmt.cli.monitoring;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.scmt.api.base.Arguments.Nothing;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.monitoring.TreeInfo;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.JsonOption;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.output.HostGrouping;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = "Show the relay tree, in which nodes pass samples and output up to the master.",
        footer = "%nExample:%n  scmt tree")
public final class TreeCommand implements Subcommand {
    @Mixin
    JsonOption json = new JsonOption();

    @Override
    public int run(Context context) {
        return json.print(
                context, context.list(TreeInfo.ACTION, new Nothing()), (trees, out) -> print(trees.get(0), out));
    }

    private static void print(TreeInfo tree, PrintWriter out) {
        if (tree.fanOut() == 0) {
            out.println(
                    "There is no tree: every node sends to the master. To make one, set relay.fan-out in /etc/scmt/scmt.yaml.");
            return;
        }
        Map<String, List<TreeInfo.Place>> children = new HashMap<>();
        HostGrouping<String> outside = new HostGrouping<>();
        for (TreeInfo.Place place : tree.nodes()) {
            if (place.state().equals("direct")) {
                outside.add(place.node(), Objects.requireNonNullElse(place.reason(), "Its relay is starting."));
            } else {
                children.computeIfAbsent(place.parent(), first -> new ArrayList<>())
                        .add(place);
            }
        }
        out.println("master");
        printBelow("master", "", children, out);
        outside.forEach((nodes, reason) -> out.println("Not in the tree: " + nodes + ". " + reason));
        TreeInfo.Repair repair = tree.lastRepair();
        if (repair != null) {
            out.println("Last repair: " + NodeSets.fold(repair.lost()) + " left, and "
                    + (repair.moved().isEmpty() ? "no node" : NodeSets.fold(repair.moved())) + " moved, in "
                    + repair.millis() + " ms.");
        }
    }

    private static void printBelow(
            String parent, String indent, Map<String, List<TreeInfo.Place>> children, PrintWriter out) {
        for (Iterator<TreeInfo.Place> rest =
                        children.getOrDefault(parent, List.of()).iterator();
                rest.hasNext(); ) {
            TreeInfo.Place child = rest.next();
            out.println(indent
                    + (rest.hasNext() ? "├─ " : "└─ ")
                    + child.node()
                    + (child.state().equals("attached") ? "" : " (" + child.state() + ")"));
            printBelow(child.node(), indent + (rest.hasNext() ? "│  " : "   "), children, out);
        }
    }
}
