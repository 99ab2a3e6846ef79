package org.scmt.daemon.nodes.devices;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Mac;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.base.config.AddressPlan;

/**
 * A board that has been seen.
 *
 * @param lease the address at which it was last seen
 * @param upCount how often it has come up since its latest enrolment, so that even a short outage is noticed
 */
public record Device(
        Mac mac,
        AdmissionState admissionState,
        @Nullable Ipv4 lease,
        Health health,
        int upCount,
        @Nullable Enrolment enrolment) {
    public enum AdmissionState {
        /** No password is tried on the board until an admin approves it. */
        PENDING,
        /** The board may be enrolled while admission is open. */
        SEEN,
        /** An admin has approved the board, or its enrolment has begun. */
        ADMITTED,
        /** The board has answered with the host key that SCMT gave it. */
        PINNED,
        REMOVED,
        /** The board does not use DHCP, and no login is tried. Its lease field holds its static address. */
        STATIC,
        /** Like STATIC, but an admin has approved the board, so it will be switched to DHCP. */
        STATIC_APPROVED
    }

    public boolean isStatic() {
        return admissionState == AdmissionState.STATIC || admissionState == AdmissionState.STATIC_APPROVED;
    }

    public boolean isPending() {
        return admissionState == AdmissionState.PENDING || admissionState == AdmissionState.STATIC;
    }

    /** Its node name, or its MAC until it has one. */
    public String label(AddressPlan plan) {
        return enrolment == null ? mac.toString() : plan.name(enrolment.id());
    }

    /** Returns the node's address. With an external DHCP server, that is the address where it was last seen. */
    public Optional<Ipv4> address(AddressPlan plan) {
        return enrolment != null && plan.reserves()
                ? Optional.of(plan.address(enrolment.id()))
                : Optional.ofNullable(lease);
    }

    /** Returns the addresses to try, likeliest first. A static address may also be in use behind the uplink. */
    public List<Ipv4> addresses(AddressPlan plan) {
        Stream<Ipv4> fixed =
                Stream.ofNullable(enrolment).filter(known -> plan.reserves()).map(known -> plan.address(known.id()));
        return Stream.concat(Stream.ofNullable(isStatic() ? null : lease), fixed)
                .distinct()
                .toList();
    }

    Device withAdmissionState(AdmissionState changed) {
        return new Device(mac, changed, lease, health, upCount, enrolment);
    }

    Device withLease(@Nullable Ipv4 changed) {
        return new Device(mac, admissionState, changed, health, upCount, enrolment);
    }

    Device withHealth(Health changed) {
        boolean cameUp = changed == Health.UP && health != Health.UP;
        return new Device(mac, admissionState, lease, changed, cameUp ? upCount + 1 : upCount, enrolment);
    }

    public NodeLabels labels() {
        return enrolment == null ? NodeLabels.NONE : enrolment.labels();
    }

    /** Changes the enrolment. A board with no enrolment is returned unchanged. */
    Device changing(UnaryOperator<Enrolment> change) {
        return enrolment == null
                ? this
                : new Device(mac, admissionState, lease, health, upCount, change.apply(enrolment));
    }

    Device enrolled(Enrolment fresh) {
        return new Device(mac, AdmissionState.ADMITTED, lease, Health.UNAVAILABLE, 0, fresh);
    }

    Device approved() {
        return withAdmissionState(isStatic() ? AdmissionState.STATIC_APPROVED : AdmissionState.ADMITTED);
    }

    Device removed() {
        return new Device(mac, AdmissionState.REMOVED, isStatic() ? null : lease, Health.UNAVAILABLE, upCount, null);
    }

    /** Whether the board was a node before it was removed. */
    public boolean wasNode() {
        return enrolment == null && upCount > 0;
    }
}
