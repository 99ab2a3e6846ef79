package org.scmt.daemon.master.reports;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Mac;
import org.scmt.api.base.Text;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.daemon.base.config.AddressPlan;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.invoked.Refusal;

/** The hosts that a request selects. */
public record Selection(List<Device> devices, Set<Mac> macs, boolean master) {
    /** Parses a node set, which may also name MACs or master. Each name must exist, and the set must not be empty. */
    public static Selection parse(String text, ClusterStatus status) {
        return parse(text, null, status);
    }

    public static Selection parse(String text, @Nullable String except, ClusterStatus status) {
        Directory directory = new Directory(status);
        Set<String> names = NodeSets.expand(text, directory);
        if (except != null) {
            Set<String> unwanted = NodeSets.expand(except, directory);
            if (!names.removeAll(unwanted) && !unwanted.isEmpty()) {
                directory.leftOutInVain(unwanted);
            }
        }
        directory.requireKnown(names);
        if (names.isEmpty()) {
            throw Refusal.badInput(Text.quote(text) + (except == null ? "" : " without " + Text.quote(except))
                    + " selects no node. See: scmt nodes");
        }
        return of(
                status.devices().stream()
                        .filter(device -> names.contains(device.label(directory.plan)))
                        .toList(),
                names.contains(Host.MASTER));
    }

    /** Whether each host is named explicitly. A group or a wildcard may match a board unknown to the admin. */
    public static boolean namesEach(String set) {
        return !set.matches("(?s).*[@*?].*");
    }

    public static Selection everything(List<Device> known) {
        return of(known, true);
    }

    private static Selection of(List<Device> devices, boolean master) {
        return new Selection(devices, devices.stream().map(Device::mac).collect(Collectors.toSet()), master);
    }

    public boolean has(Host host) {
        return host.isMaster() ? master : macs.contains(Mac.parse(host.mac()));
    }

    /** Tests the subject of a master step, which may not be a board at all. */
    public boolean hasMac(String subject) {
        return Mac.tryParse(subject).filter(macs::contains).isPresent();
    }

    public List<String> names(AddressPlan plan) {
        return Stream.concat(
                        master ? Stream.of(Host.MASTER) : Stream.empty(),
                        devices.stream().map(device -> device.label(plan)))
                .toList();
    }

    /** For commands that are about boards. */
    public List<Device> boardsOnly() {
        if (master) {
            throw Refusal.badInput("The master is not a node. For its steps, see: scmt log master");
        }
        return devices;
    }

    /** For commands that are about boards which have a name. */
    public List<Device> nodesOnly() {
        for (Device device : boardsOnly()) {
            if (device.enrolment() == null) {
                throw Refusal.badInput(device.mac() + " is not a node yet. See: scmt nodes");
            }
        }
        return devices;
    }

    public Device oneBoard() {
        if (boardsOnly().size() != 1) {
            throw Refusal.badInput("Name one node, not " + devices.size() + ".");
        }
        return devices.get(0);
    }

    private static final class Directory implements NodeSets.Names {
        /** Folding names into ranges needs memory for each number in each name. */
        private static final int NAMED = 100;

        private final ClusterStatus status;
        private final AddressPlan plan;
        private final Map<String, String> labels = new HashMap<>(Map.of(Host.MASTER, Host.MASTER));
        private @Nullable Groups groups;

        Directory(ClusterStatus status) {
            this.status = status;
            this.plan = status.state().settings().cluster().addresses();
            for (Device device : status.devices()) {
                labels.put(device.label(plan), device.label(plan));
                labels.put(device.mac().toString(), device.label(plan));
            }
        }

        @Override
        public Collection<String> group(String name) {
            if (groups == null) {
                groups = Groups.of(status);
            }
            return groups.get(name).nodes();
        }

        @Override
        public String spell(String name) {
            String word = name.toLowerCase(Locale.ROOT);
            return labels.containsKey(word)
                    ? word.indexOf(':') < 0 ? word : requireNonNull(labels.get(word))
                    : Mac.tryParse(word).map(mac -> labels.get(mac.toString())).orElse(word);
        }

        /** Refuses an unknown exclusion. Otherwise the typo in @all!nod-3 would select the node to be left out. */
        @Override
        public void leftOutInVain(Set<String> names) {
            if (names.stream().noneMatch(labels::containsKey)) {
                requireKnown(names);
            }
        }

        void requireKnown(Set<String> names) {
            List<String> unknown = names.stream()
                    .filter(name -> !labels.containsKey(name))
                    .limit(NAMED + 1)
                    .toList();
            if (!unknown.isEmpty()) {
                throw Refusal.badInput("There is no node " + Text.quote(NodeSets.fold(unknown))
                        + (unknown.size() > NAMED ? ", among others" : "") + ". See: scmt nodes");
            }
        }
    }
}
