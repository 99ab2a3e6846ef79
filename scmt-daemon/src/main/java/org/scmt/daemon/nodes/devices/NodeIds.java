package org.scmt.daemon.nodes.devices;

import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Mac;
import org.scmt.daemon.base.config.AddressPlan;
import org.scmt.invoked.Refusal;

/** Chooses a new node's id, which determines its name and address. */
final class NodeIds {
    private NodeIds() {}

    static Presets.Expected placeFor(
            Mac newcomer, Collection<Device> devices, Presets presets, AddressPlan plan, Predicate<Ipv4> answers) {
        Presets.Expected expected = presets.expected().get(newcomer);
        if (expected == null) {
            return new Presets.Expected(
                    UUID.randomUUID().toString(), lowestFree(newcomer, devices, presets, plan, answers), Set.of());
        }
        requireFree(expected.id(), newcomer, devices, plan);
        return expected;
    }

    /** Skips an id whose address another board still answers on, as a removed or renumbered one may. */
    private static int lowestFree(
            Mac newcomer, Collection<Device> devices, Presets presets, AddressPlan plan, Predicate<Ipv4> answers) {
        BitSet taken = new BitSet();
        presets.expected().values().forEach(board -> taken.set(board.id()));
        Set<Ipv4> heldByOthers = new HashSet<>();
        for (Device device : devices) {
            if (device.enrolment() != null) {
                taken.set(device.enrolment().id());
            }
            if (plan.reserves() && device.lease() != null && !device.mac().equals(newcomer)) {
                heldByOthers.add(device.lease());
            }
        }
        for (int id = taken.nextClearBit(1); id <= plan.highestId(); id = taken.nextClearBit(id + 1)) {
            if (!heldByOthers.contains(plan.address(id)) || !answers.test(plan.address(id))) {
                return id;
            }
        }
        throw Refusal.failed("No address is left in " + plan.network() + "; remove a node, or widen cluster.network.");
    }

    static void requireFree(int id, Mac claimant, Collection<Device> devices, AddressPlan plan) {
        for (Device other : devices) {
            boolean hasId = other.enrolment() != null && other.enrolment().id() == id;
            boolean hasAddress = plan.reserves()
                    && plan.address(id).equals(other.lease())
                    && !other.health().isSilent()
                    && other.admissionState() != Device.AdmissionState.REMOVED;
            if ((hasId || hasAddress) && !other.mac().equals(claimant)) {
                throw Refusal.failed(
                        other.label(plan) + " still has the address of " + plan.name(id) + ". See: scmt nodes");
            }
        }
    }
}
