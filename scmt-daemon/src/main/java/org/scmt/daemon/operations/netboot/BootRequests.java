package org.scmt.daemon.operations.netboot;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Mac;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.master.netboot.Image;
import org.scmt.daemon.master.netboot.Netboot;
import org.scmt.daemon.master.netboot.NetbootStore;
import org.scmt.daemon.master.netboot.NodeRoot;
import org.scmt.daemon.master.netboot.Platform;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.scopes.NodeScope;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.nodes.devices.Devices;
import org.scmt.daemon.nodes.devices.Enrolment;
import org.scmt.daemon.nodes.devices.Presets;
import org.scmt.invoked.Refusal;

/** Gives a root to each new board that asks to boot and may join. A node that runs from its card gets none. */
public final class BootRequests {
    /** A board that waits asks again at least this often. */
    private static final Duration REMEMBERED = Duration.ofMinutes(10);
    /** Limits the roots of boards that have not joined, which anyone on the network can ask for. */
    private static final int MOST_UNUSED_ROOTS = 128;

    private final NetbootStore store;
    private final Devices devices;
    private final Supplier<ClusterState> state;
    private final IntConsumer requireSpace;
    private final Predicate<Ipv4> answers;
    private final EventLog events;
    private final Map<Mac, Request> waiting = new ConcurrentHashMap<>();
    private final Map<Mac, String> refusals = new HashMap<>();

    private record Request(Platform platform, Deadline forgotten) {}

    /** requireSpace refuses unless the disk has room for so many roots that are still blank. */
    public BootRequests(
            NetbootStore store,
            Devices devices,
            Supplier<ClusterState> state,
            IntConsumer requireSpace,
            Predicate<Ipv4> answers,
            EventLog events) {
        this.store = store;
        this.devices = devices;
        this.state = state;
        this.requireSpace = requireSpace;
        this.answers = answers;
        this.events = events;
    }

    public void heard(Mac mac, Platform platform) {
        if (waiting.size() < Devices.MAX_WITHOUT_ID) {
            waiting.put(mac, new Request(platform, Deadline.after(REMEMBERED)));
        }
    }

    public void round() {
        tidy();
        trustReimaged();
        waiting.values().removeIf(request -> request.forgotten().hasPassed());
        refusals.keySet().retainAll(waiting.keySet());
        waiting.forEach((mac, request) -> {
            try {
                if (serve(mac, request.platform())) {
                    waiting.remove(mac);
                }
            } catch (Refusal refusal) {
                if (refusals.put(mac, refusal.getMessage()) == null) {
                    events.add(
                            EventLog.Kind.WARNING,
                            null,
                            mac + " asks to boot, and gets no root. " + refusal.getMessage());
                }
            }
        });
    }

    /** Returns false while the board waits for approval. */
    private boolean serve(Mac mac, Platform platform) {
        Netboot netboot = store.current();
        Enrolment node = devices.find(mac).map(Device::enrolment).orElse(null);
        if (node != null) {
            // The admin has asked for this root, so its new host key needs no approval.
            if (Optional.ofNullable(netboot.roots().get(node.key()))
                    .filter(root -> root.replaces().equals(node.serial()))
                    .isPresent()) {
                devices.trustNextCard(mac);
            }
            return true;
        }
        Presets.Expected expected = devices.presets().expected().get(mac);
        if (expected != null && netboot.roots().containsKey(expected.key())) {
            return true;
        }
        Image image = netboot.chooseFor(platform, scope -> scope.covers(candidate(expected)))
                .orElseThrow(
                        () -> Refusal.failed("No image is the default for " + platform + ". See: scmt image list"));
        int unused = (int) devices.presets().expected().values().stream()
                .filter(board -> netboot.roots().containsKey(board.key()))
                .count();
        if (unused >= MOST_UNUSED_ROOTS) {
            throw Refusal.failed(
                    MOST_UNUSED_ROOTS + " boards have a root and have not joined. Remove those that never will.");
        }
        requireSpace.accept(unused + 1);
        Optional<String> key = devices.reserveFor(mac, answers);
        key.ifPresent(reserved -> {
            store.changeRoots(roots -> roots.put(reserved, NodeRoot.fresh(reserved, image.name(), "")));
            events.add(EventLog.Kind.NETBOOT, null, mac + " boots the image " + image.name() + ".");
        });
        return key.isPresent();
    }

    /** Before it joins, a board has only the name and the groups that a cluster file has given it. */
    private NodeScope.Candidate candidate(Presets.@Nullable Expected board) {
        return board == null
                ? new NodeScope.Candidate("", "", Set.of(), plugin -> false)
                : new NodeScope.Candidate(
                        board.key(),
                        state.get().settings().cluster().addresses().name(board.id()),
                        board.groups(),
                        plugin -> false);
    }

    /** A reimaged node may have booted while the daemon was not listening. */
    private void trustReimaged() {
        Map<String, NodeRoot> roots = store.current().roots();
        for (Device device : roots.isEmpty() ? List.<Device>of() : devices.all()) {
            NodeRoot root = device.enrolment() == null
                    ? null
                    : roots.get(device.enrolment().key());
            if (root != null && root.former() != null && device.isPending() && !device.isStatic()) {
                devices.trustNextCard(device.mac());
            }
        }
    }

    /** Drops the roots of removed boards, and the former root of a node that has booted its new one. */
    private void tidy() {
        if (store.current().roots().isEmpty()) {
            return;
        }
        synchronized (devices) {
            Map<String, String> serials = new HashMap<>();
            devices.presets().expected().values().forEach(board -> serials.put(board.key(), ""));
            devices.all().stream()
                    .flatMap(device -> Stream.ofNullable(device.enrolment()))
                    .forEach(node -> serials.put(node.key(), node.serial()));
            store.changeRoots(roots -> {
                roots.keySet().retainAll(serials.keySet());
                roots.replaceAll((key, root) -> root.replaces().equals(serials.get(key)) ? root : root.withoutFormer());
            });
        }
    }
}
