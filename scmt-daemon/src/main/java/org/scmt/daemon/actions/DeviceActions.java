package org.scmt.daemon.actions;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.scmt.api.Actions;
import org.scmt.api.Ipv4;
import org.scmt.api.Mac;
import org.scmt.api.Note;
import org.scmt.daemon.access.Role;
import org.scmt.daemon.config.AddressPlan;
import org.scmt.daemon.devices.Device;
import org.scmt.daemon.devices.Devices;
import org.scmt.daemon.devices.Enrolment;
import org.scmt.daemon.links.Connector;
import org.scmt.daemon.links.Links;
import org.scmt.daemon.master.Reconciler;
import org.scmt.daemon.plugins.Installs;
import org.scmt.daemon.plugins.Shelf;
import org.scmt.daemon.reports.Selection;
import org.scmt.invoked.Refusal;

/** Boards coming and going. */
public record DeviceActions(
        Devices devices,
        Connector connector,
        Links links,
        Installs installs,
        Shelf shelf,
        Reconciler reconciler,
        Listing listing,
        AddressPlan plan) {
    public void addTo(Router router) {
        router.add(Actions.REGISTER_DEVICE, Role.HOOK, this::register);
        router.add(
                Actions.NODES,
                Role.VIEWER,
                (request, call) -> listing.nodes(request).forEach(call::send));
        router.addChange(Actions.REMOVE_DEVICE, this::remove, Actions.Remove::nodes);
        router.addChange(Actions.REPLACE_DEVICE, this::replace, request -> request.node() + " " + request.board());
        router.addChange(Actions.APPROVE, this::approve, request -> String.join(" ", request.macs()));
    }

    private void register(Actions.Lease lease, Call<Note> call) {
        Mac mac = Mac.parse(lease.mac());
        Ipv4 address = Ipv4.parse(lease.ip());
        connector.sighted(mac, address);
        call.send(new Note(
                devices.find(mac).isPresent()
                        ? "Registered " + mac + " at " + address + "."
                        : mac + " was removed, and is ignored until: scmt approve " + mac));
    }

    private void remove(Actions.Remove request, Call<Note> call) {
        List<Device> unwanted =
                Selection.parse(request.nodes(), reconciler.overview()).boardsOnly();
        installs.forgetNodes(unwanted.stream()
                .map(Device::enrolment)
                .filter(Objects::nonNull)
                .map(Enrolment::id)
                .collect(Collectors.toSet()));
        // A step that was saved a moment ago is to hear of this.
        shelf.rescan();
        devices.remove(unwanted);
        for (Device device : unwanted) {
            connector.forget(device.mac());
            call.send(new Note("Removed " + device.label(plan) + ". To take it back: scmt approve " + device.mac()));
        }
    }

    private void replace(Actions.Replace request, Call<Note> call) {
        Device node = only(request.node());
        Mac heir = macOf(request.board());
        if (node.enrolment() == null || heir.equals(node.mac())) {
            throw Refusal.badInput("Name a node, and another board to take its place. See: scmt nodes");
        }
        if (links.answers(node.mac())) {
            throw Refusal.badInput(
                    node.label(plan) + " still answers, and two boards cannot share its address. Switch it off first.");
        }
        devices.find(heir).map(Device::enrolment).ifPresent(own -> installs.forgetNodes(Set.of(own.id())));
        devices.replace(node, heir);
        connector.forget(node.mac());
        connector.forget(heir);
        connector.hurry(heir, true);
        call.send(new Note(heir + " is " + node.label(plan) + " from now on. It is set up as soon as it is on."));
    }

    /** What looks like a MAC is judged as one, for the clearer error. */
    private Mac macOf(String macOrName) {
        return Mac.tryParse(macOrName)
                .orElseGet(() -> macOrName.matches(".*[:.].*")
                        ? Mac.parse(macOrName)
                        : only(macOrName).mac());
    }

    private Device only(String name) {
        return Selection.parse(name, reconciler.overview()).oneBoard();
    }

    private void approve(Actions.Approve request, Call<Note> call) {
        for (Mac mac : request.macs().stream().map(this::macOf).toList()) {
            boolean needed = devices.approve(mac);
            connector.hurry(mac, false);
            call.send(new Note(needed ? approvalOf(mac) : mac + " needs no approval."));
        }
    }

    private String approvalOf(Mac mac) {
        boolean seen = devices.find(mac)
                .filter(device -> !device.addresses(plan).isEmpty())
                .isPresent();
        return seen
                ? "Approved " + mac + "."
                : "Approved " + mac + ", which has no address yet. It joins when it asks for one; "
                        + "if it is on already, check the MAC.";
    }
}
