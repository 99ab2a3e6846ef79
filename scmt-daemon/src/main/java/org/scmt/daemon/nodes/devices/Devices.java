package org.scmt.daemon.nodes.devices;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Mac;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.base.config.AddressPlan;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.database.TransactionPart;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.base.events.EventLog.Kind;
import org.scmt.daemon.nodes.devices.Device.AdmissionState;
import org.scmt.invoked.Refusal;

/** The store of the devices. A change is on disk before it becomes visible, and reads never block. */
public final class Devices {
    public static final int MAX_WITHOUT_ID = 1024;
    static final int MAX_STATIC = 128;

    private final Database database;
    private final EventLog events;
    private final AddressPlan plan;
    private final Admission admission;
    private final Runnable changed;
    private final Map<Mac, Device> devices = new ConcurrentHashMap<>();
    private volatile Presets presets;

    public Devices(Database database, EventLog events, AddressPlan plan, Admission admission, Runnable changed) {
        this.database = database;
        this.events = events;
        this.plan = plan;
        this.admission = admission;
        this.changed = changed;
        database.read(DeviceTable::load).forEach(device -> devices.put(device.mac(), device));
        presets = database.read(PresetTables::load);
    }

    public Presets presets() {
        return presets;
    }

    /** Returns all devices that are not removed: nodes by id, then the rest by MAC. */
    public List<Device> all() {
        return devices.values().stream()
                .filter(device -> device.admissionState() != AdmissionState.REMOVED)
                .sorted(Comparator.comparingInt((Device device) -> device.enrolment() == null
                                ? Integer.MAX_VALUE
                                : device.enrolment().id())
                        .thenComparing(Device::mac))
                .toList();
    }

    /** Each node's name, by its key. */
    public Map<String, String> namesByKey() {
        return devices.values().stream()
                .flatMap(device -> Stream.ofNullable(device.enrolment()))
                .collect(Collectors.toMap(Enrolment::key, node -> plan.name(node.id()), (one, other) -> one));
    }

    public Optional<Device> find(Mac mac) {
        return Optional.ofNullable(devices.get(mac))
                .filter(device -> device.admissionState() != AdmissionState.REMOVED);
    }

    /** Records a lease, also for a removed board, so that the board can be found if it is approved later. */
    public synchronized void noteLease(Mac mac, Ipv4 address) {
        if (!plan.network().hasHost(address) || address.equals(plan.master())) {
            throw Refusal.badInput(address + " is not an address for a board in " + plan.network()
                    + ", where the master is " + plan.master() + ".");
        }
        Device known = devices.get(mac);
        if (known == null) {
            makeRoom();
            claimLease(new Device(mac, unnamed(mac), address, Health.UNAVAILABLE, 0, null));
            events.add(Kind.DISCOVERED, null, mac + " appeared at " + address + ".");
        } else if (known.isStatic()) {
            AdmissionState admissionState = known.isPending() ? unnamed(mac) : AdmissionState.ADMITTED;
            claimLease(known.withAdmissionState(admissionState).withLease(address));
        } else if (!address.equals(known.lease())) {
            claimLease(known.withLease(address));
        }
    }

    /** Whether the device seems to use this address without a lease, and that is not yet recorded. */
    public boolean isUnexplained(Mac mac, Ipv4 address) {
        Device device = devices.get(mac);
        if (device != null && device.isStatic()) {
            return !address.equals(device.lease());
        }
        return device == null
                || (device.admissionState() != AdmissionState.REMOVED
                        && device.health().isSilent()
                        && !device.addresses(plan).contains(address));
    }

    /** Records an address that a device was seen using. Returns whether it is a newly found static address. */
    public synchronized boolean hear(Mac mac, Ipv4 address) {
        Device device = devices.getOrDefault(mac, new Device(mac, AdmissionState.SEEN, null, Health.DOWN, 0, null));
        boolean news = isUnexplained(mac, address)
                && (device.isStatic()
                        || devices.values().stream().filter(Device::isStatic).count() < MAX_STATIC);
        if (news) {
            boolean approved = presets.expected().containsKey(mac)
                    || device.admissionState() == AdmissionState.ADMITTED
                    || device.admissionState() == AdmissionState.STATIC_APPROVED;
            save(List.of(device.withAdmissionState(approved ? AdmissionState.STATIC_APPROVED : AdmissionState.STATIC)
                    .withLease(address)
                    .withHealth(Health.UNAVAILABLE)));
        }
        if (news && !device.isStatic()) {
            events.add(Kind.DISCOVERED, null, mac + " appeared with the static address " + address + ".");
        }
        return news;
    }

    /** Forgets a static device that left before it was approved. An enrolled node is only marked as down. */
    public synchronized void forgetStatic(Mac mac) {
        find(mac)
                .filter(device -> device.admissionState() == AdmissionState.STATIC)
                .ifPresent(device -> {
                    if (device.enrolment() != null) {
                        save(List.of(device.withAdmissionState(AdmissionState.PINNED)
                                .withLease(null)
                                .withHealth(Health.DOWN)));
                    } else {
                        database.write(sql -> DeviceTable.delete(sql, mac));
                        devices.remove(mac);
                        changed.run();
                    }
                });
    }

    private AdmissionState unnamed(Mac mac) {
        if (presets.expected().containsKey(mac)) {
            return AdmissionState.ADMITTED;
        }
        return admission.isOpen() ? AdmissionState.SEEN : AdmissionState.PENDING;
    }

    /**
     * Gives the board the id that was set aside for it or the lowest free one, or lets it keep its own.
     *
     * @param answers tests whether an address is in use
     */
    public synchronized Enrolment enrol(Mac mac, String hostKey, Facts facts, Predicate<Ipv4> answers) {
        Device device = find(mac).orElseThrow(() -> Refusal.failed(mac + " was removed."));
        Enrolment before = device.enrolment();
        Presets.Expected place = before != null
                ? new Presets.Expected(
                        before.key(), before.id(), before.labels().groups())
                : NodeIds.placeFor(mac, devices.values(), presets, plan, answers);
        int id = place.id();
        Enrolment enrolment = new Enrolment(
                        place.key(), id, UUID.randomUUID().toString(), hostKey, facts, device.labels())
                .withGroups(place.groups());
        save(List.of(device.enrolled(enrolment)));
        if (device.enrolment() == null) {
            events.add(Kind.ENROLLED, plan.name(id), mac + " is " + plan.name(id) + ".");
        } else if (device.upCount() > 0) {
            events.add(Kind.REFLASHED, plan.name(id), "It has a new host key or no stamp, and is set up again.");
        }
        return enrolment;
    }

    /**
     * Sets an id aside for a board that asks to boot, because its root is served to that address.
     *
     * @return its node key, or empty if it was removed or waits for approval
     */
    public synchronized Optional<String> reserveFor(Mac mac, Predicate<Ipv4> answers) {
        if (!devices.containsKey(mac)) {
            // A Raspberry Pi 3 never takes the lease that it is offered.
            makeRoom();
            save(List.of(new Device(mac, unnamed(mac), null, Health.DOWN, 0, null)));
            events.add(Kind.DISCOVERED, null, mac + " asks to boot.");
        }
        if (!admits(mac)) {
            return Optional.empty();
        }
        Presets.Expected place = NodeIds.placeFor(mac, devices.values(), presets, plan, answers);
        TransactionPart.commit(
                database,
                arranging(
                        presets.withBoard(mac, place), device -> device.labels().groups()));
        return Optional.of(place.key());
    }

    /** Finds the node with this host key, even if its card is now in a board with another MAC. */
    public Optional<Device> withHostKey(String key) {
        return all().stream()
                .filter(device -> device.enrolment() != null
                        && device.enrolment().hostKey().equals(key))
                .findAny();
    }

    /** Moves a node to its card's new MAC. Some boards generate a random MAC at each boot. */
    public synchronized void followCard(Device before, Mac now) {
        Device board = find(now).orElseThrow(() -> Refusal.failed(now + " was removed."));
        Device moved = new Device(
                now, AdmissionState.PINNED, board.lease(), Health.UNAVAILABLE, before.upCount(), before.enrolment());
        TransactionPart.commit(
                database,
                new TransactionPart(sql -> DeviceTable.delete(sql, before.mac()), () -> devices.remove(before.mac())),
                saving(List.of(moved)));
        events.add(Kind.REPLACED, before.label(plan), "Its card has moved from " + before.mac() + " to " + now + ".");
    }

    /** The new board gets the id at once, and is enrolled under it at its next login. It loses any id that it had. */
    public TransactionPart replacing(Device node, Mac heir) {
        Enrolment old = requireNonNull(node.enrolment());
        Optional<Device> board = Optional.ofNullable(devices.get(heir));
        Ipv4 lease = board.map(Device::lease).orElse(null);
        if (lease == null && !plan.reserves()) {
            throw Refusal.badInput(heir + " has not been seen. First: scmt register-device " + heir + " IP");
        }
        Enrolment handed = new Enrolment(
                old.key(), old.id(), UUID.randomUUID().toString(), old.hostKey(), old.facts(), old.labels());
        return saving(List.of(
                        node.withLease(null).removed(),
                        new Device(
                                heir,
                                board.filter(Device::isStatic).isPresent()
                                        ? AdmissionState.STATIC_APPROVED
                                        : AdmissionState.ADMITTED,
                                lease,
                                lease == null ? Health.DOWN : Health.UNAVAILABLE,
                                0,
                                handed)))
                .then(() -> events.add(Kind.REPLACED, node.label(plan), heir + " takes over from " + node.mac() + "."));
    }

    public synchronized void mark(List<Device> nodes, UnaryOperator<NodeLabels> change) {
        save(nodes.stream()
                .flatMap(node -> find(node.mac()).stream())
                .map(node -> node.changing(known -> known.withLabels(change.apply(known.labels()))))
                .toList());
    }

    /** Stores new presets and the nodes' groups. An expected board that waits for approval, or was removed, is approved. */
    public TransactionPart arranging(Presets next, Function<Device, Set<String>> groups) {
        return saving(
                devices.values().stream()
                        .map(device -> next.expected().containsKey(device.mac())
                                ? device.approved()
                                : device.changing(known -> known.withGroups(groups.apply(device))))
                        .toList(),
                next);
    }

    /** Defines a group by a rule or, without one, removes the group. */
    public synchronized void redefineGroup(String name, Optional<GroupRule> rule) {
        TransactionPart.commit(
                database,
                arranging(
                        rule.map(given -> presets.withRule(name, given)).orElseGet(() -> presets.withoutGroup(name)),
                        device -> device.labels().withGroup(name, false).groups()));
    }

    public TransactionPart renumbering(Device node, int id) {
        NodeIds.requireFree(id, node.mac(), devices.values(), plan);
        return saving(List.of(node.changing(known -> known.withId(id))))
                .then(() -> events.add(Kind.RENUMBERED, plan.name(id), "It was " + node.label(plan) + "."));
    }

    /** Records that the board answered with its pinned key. */
    public synchronized void recognise(Mac mac, Ipv4 address, Facts facts) {
        update(
                mac,
                device -> device.withAdmissionState(AdmissionState.PINNED)
                        .withLease(address)
                        .changing(known -> known.withFacts(facts)));
    }

    /** Returns whether passwords may be tried on an unrecognised board. If not, the board waits for approval. */
    public synchronized boolean admits(Mac mac) {
        update(
                mac,
                device -> device.admissionState() == AdmissionState.ADMITTED || device.isStatic()
                        ? device
                        : device.withAdmissionState(unnamed(mac)));
        return find(mac).filter(device -> !device.isPending()).isPresent();
    }

    public synchronized void setHealth(Mac mac, Health health) {
        find(mac).filter(before -> before.health() != health).ifPresent(before -> {
            // Not synced: health is detected again after a power cut, and a dead switch changes many at once.
            TransactionPart change = saving(List.of(before.withHealth(health)));
            database.write(change.write());
            change.remember().run();
            if (before.health() == Health.UP) {
                events.add(
                        Kind.DISCONNECTED,
                        before.label(plan),
                        health == Health.DOWN ? "It does not answer." : "It is on the network, but login fails.");
            } else if (health == Health.UP && before.upCount() > 0) {
                events.add(Kind.RECONNECTED, before.label(plan), "It answers again.");
            }
        });
    }

    /** Records why a silent node is silent. The heartbeat keeps that health until the node answers. */
    public synchronized void explainSilence(Mac mac, Health reason) {
        update(mac, device -> device.health().isSilent() ? device.withHealth(reason) : device);
    }

    /** Does nothing if the device has changed since the caller read it, for example by a successful login. */
    public synchronized void changeHealth(Device judged, Health health) {
        if (judged.equals(devices.get(judged.mac()))) {
            setHealth(judged.mac(), health);
        }
    }

    public TransactionPart removing(Device device) {
        return saving(List.of(device.removed()))
                .then(() -> events.add(
                        Kind.REMOVED, device.label(plan), device.mac() + " is ignored until it is approved."));
    }

    /** Lets a node be enrolled again without approval, until it next answers with its pinned key. */
    public synchronized void trustNextCard(Mac mac) {
        update(mac, Device::approved);
    }

    /** Returns false if it needed no approval. A board may be approved before it is first seen. */
    public synchronized boolean approve(Mac mac) {
        Device device = devices.getOrDefault(mac, new Device(mac, AdmissionState.PENDING, null, Health.DOWN, 0, null));
        if (device.admissionState() == AdmissionState.ADMITTED || device.admissionState() == AdmissionState.PINNED) {
            return false;
        }
        save(List.of(device.approved()));
        boolean needed = device.admissionState() != AdmissionState.SEEN || admission.needsApproval();
        if (needed) {
            events.add(Kind.APPROVED, null, mac + " may join.");
        }
        return needed;
    }

    /** Saves the device, and clears its address from any device that had that lease before. */
    private void claimLease(Device claimant) {
        Stream<Device> losers = devices.values().stream()
                .filter(other -> !other.mac().equals(claimant.mac()) && Objects.equals(other.lease(), claimant.lease()))
                .filter(other -> !other.isStatic())
                // With an external DHCP server, the lease is a node's only known address.
                .filter(other -> plan.reserves() || other.enrolment() == null)
                .map(other -> other.withLease(null));
        save(Stream.concat(losers, Stream.of(claimant)).toList());
    }

    /** At the limit, an unenrolled board that has left is evicted to make room for a new one. */
    private void makeRoom() {
        List<Device> strangers = devices.values().stream()
                .filter(device -> device.enrolment() == null && device.admissionState() != AdmissionState.REMOVED)
                .toList();
        if (strangers.size() >= MAX_WITHOUT_ID) {
            Device gone = strangers.stream()
                    .filter(device -> device.health() == Health.DOWN)
                    .findAny()
                    .orElseThrow(() -> new Refusal(
                            Refusal.Code.BUSY,
                            MAX_WITHOUT_ID + " devices wait for their first login. Try again later."));
            database.write(sql -> DeviceTable.delete(sql, gone.mac()));
            devices.remove(gone.mac());
        }
    }

    private void update(Mac mac, UnaryOperator<Device> change) {
        find(mac).ifPresent(before -> {
            Device after = change.apply(before);
            if (!after.equals(before)) {
                save(List.of(after));
            }
        });
    }

    private void save(List<Device> changes) {
        TransactionPart.commit(database, saving(changes));
    }

    /** A board is no longer expected once it is a node, or was removed. */
    private TransactionPart saving(List<Device> changes) {
        Presets next = presets;
        for (Device device : changes) {
            if (next.expected().containsKey(device.mac())
                    && (device.enrolment() != null || device.admissionState() == AdmissionState.REMOVED)) {
                next = next.withoutBoard(device.mac());
            }
        }
        return saving(changes, next);
    }

    /** A node's stored groups include those that it has by a rule. */
    private TransactionPart saving(List<Device> unruled, Presets next) {
        Presets before = presets;
        List<Device> changes = unruled.stream()
                .map(device -> device.changing(
                        known -> known.withGroups(next.groupsOf(known.labels().groups(), known.facts()))))
                .filter(device -> !device.equals(devices.get(device.mac())))
                .toList();
        return new TransactionPart(
                        sql -> {
                            changes.forEach(device -> DeviceTable.save(sql, device));
                            PresetTables.save(sql, before, next);
                        },
                        () -> {
                            changes.forEach(device -> devices.put(device.mac(), device));
                            presets = next;
                        })
                .then(changed);
    }
}
