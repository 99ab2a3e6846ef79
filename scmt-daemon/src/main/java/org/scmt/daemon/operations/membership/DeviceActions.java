package org.scmt.daemon.operations.membership;

import java.time.Duration;
import java.util.List;
import org.scmt.api.base.Durations;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Mac;
import org.scmt.api.base.Note;
import org.scmt.api.operations.MembershipCalls;
import org.scmt.daemon.base.config.AddressPlan;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.master.reports.Selection;
import org.scmt.daemon.monitoring.sampling.HostListing;
import org.scmt.daemon.nodes.backlog.UpkeepRequest;
import org.scmt.daemon.nodes.devices.Admission;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.nodes.devices.Devices;
import org.scmt.daemon.nodes.links.Connector;
import org.scmt.daemon.nodes.links.Links;
import org.scmt.daemon.operations.upkeep.NodeRecords;
import org.scmt.daemon.operations.upkeep.Upkeep;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Refusal;

/** Handles the requests that list, admit and replace boards. */
public record DeviceActions(
        Devices devices,
        Connector connector,
        Links links,
        Admission admission,
        NodeRecords records,
        Upkeep upkeep,
        Reconciler reconciler,
        HostListing listing,
        AddressPlan plan) {
    public void addTo(Router router) {
        router.add(MembershipCalls.REGISTER_DEVICE, Role.HOOK, this::register);
        router.add(
                MembershipCalls.NODES,
                Role.VIEWER,
                (request, call) -> listing.nodes(request).forEach(call::send));
        router.addChange(
                MembershipCalls.REPLACE_DEVICE, this::replace, request -> request.node() + " " + request.board());
        router.addChange(
                MembershipCalls.APPROVE,
                this::approve,
                request -> (String.join(" ", request.macs())
                                + (request.anyFor() == null ? "" : " --any --for " + request.anyFor()))
                        .strip());
    }

    private void register(MembershipCalls.Lease lease, Call<Note> call) {
        Mac mac = Mac.parse(lease.mac());
        Ipv4 address = Ipv4.parse(lease.ip());
        connector.leaseSeen(mac, address);
        call.send(new Note(
                devices.find(mac).isPresent()
                        ? "Registered " + mac + " at " + address + "."
                        : mac + " was removed, and is ignored until: scmt approve " + mac));
    }

    private void replace(MembershipCalls.Replace request, Call<Note> call) {
        Device node = only(request.node());
        Mac heir = macOf(request.board());
        if (node.enrolment() == null || heir.equals(node.mac())) {
            throw Refusal.badInput("Name a node, and another board to take its place. See: scmt nodes");
        }
        if (links.answers(node.mac())) {
            throw Refusal.badInput(
                    node.label(plan) + " still answers, and two boards cannot share its address. Switch it off first.");
        }
        upkeep.callOff(List.of(node.mac(), heir), kind -> true);
        records.replace(node.mac(), heir);
        connector.forget(node.mac());
        connector.forget(heir);
        connector.tryNow(heir, true);
        call.send(new Note(heir + " is " + node.label(plan) + " from now on. It is set up as soon as it is on."));
    }

    /** Text that looks like a MAC is parsed as one, which gives a clearer error. */
    private Mac macOf(String macOrName) {
        return Mac.tryParse(macOrName)
                .orElseGet(() -> macOrName.matches(".*[:.].*")
                        ? Mac.parse(macOrName)
                        : only(macOrName).mac());
    }

    private Device only(String name) {
        return Selection.parse(name, reconciler.status()).oneBoard();
    }

    private void approve(MembershipCalls.Approve request, Call<Note> call) {
        List<Mac> macs = request.macs().stream().map(this::macOf).toList();
        if (request.anyFor() != null) {
            call.send(new Note(admitAny(Durations.parse(request.anyFor()))));
        }
        for (Mac mac : macs) {
            boolean kept = !upkeep.callOff(List.of(mac), UpkeepRequest.Kind.REMOVE::equals)
                    .isEmpty();
            if (upkeep.isRemoving(mac)) {
                throw new Refusal(Refusal.Code.BUSY, mac + " is being removed. Approve it when it has gone.");
            }
            boolean needed = devices.approve(mac);
            connector.tryNow(mac, false);
            call.send(new Note(
                    kept ? "Its removal is cancelled." : needed ? approvalOf(mac) : mac + " needs no approval."));
        }
    }

    private String admitAny(Duration time) {
        admission.openFor(time);
        devices.all().stream().filter(Device::isPending).forEach(device -> connector.tryNow(device.mac(), false));
        if (!admission.needsApproval()) {
            return "Any board may join anyway. The manual's page on trust says when one waits for approval.";
        }
        return time.isZero()
                ? "A new board waits for approval again."
                : "Any board may join for " + Durations.exactly(time.toSeconds())
                        + ". To end that sooner: scmt approve --any --for 0";
    }

    private String approvalOf(Mac mac) {
        boolean seen = devices.find(mac)
                .filter(device -> device.isStatic() || !device.addresses(plan).isEmpty())
                .isPresent();
        return seen
                ? "Approved " + mac + "."
                : "Approved " + mac + ", which has no address yet. It joins when it asks for one; "
                        + "if it is on already, check the MAC.";
    }
}
