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
 * @param lease where it was last seen
 * @param upCount how often it has come up since its latest enrolment, so that even a short absence is noticed
 */
public record Device(
        Mac mac,
        AdmissionState admissionState,
        @Nullable Ipv4 lease,
        Health health,
        int upCount,
        @Nullable Enrolment enrolment) {
    public enum AdmissionState {
        /** It is offered no password until an admin approves it. */
        PENDING,
        /** It may be enrolled for as long as any board may. */
        SEEN,
        /** An admin has let it in, or its enrolment has begun. */
        ADMITTED,
        /** It has answered with the host key that we gave it. */
        PINNED,
        REMOVED,
        /** It asks for no lease, and is offered no login. Its lease is the address that it has given itself. */
        STATIC,
        /** The same, but an admin has let it in, so it is to be switched to DHCP. */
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

    /** The address that a node is known by. On someone else's network that is wherever it was last seen. */
    public Optional<Ipv4> address(AddressPlan plan) {
        return enrolment != null && plan.reserves()
                ? Optional.of(plan.address(enrolment.id()))
                : Optional.ofNullable(lease);
    }

    /** Where to look for it, likeliest first. A static address may also be someone else's, behind the uplink. */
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

    /** A board with no enrolment stays as it is. */
    Device changing(UnaryOperator<Enrolment> change) {
        return enrolment == null
                ? this
                : new Device(mac, admissionState, lease, health, upCount, change.apply(enrolment));
    }

    Device enrolled(Enrolment fresh) {
        return new Device(mac, AdmissionState.ADMITTED, lease, Health.UNAVAILABLE, 0, fresh);
    }

    Device removed() {
        return new Device(mac, AdmissionState.REMOVED, isStatic() ? null : lease, Health.UNAVAILABLE, upCount, null);
    }

    /** It was a node, until it was removed. */
    public boolean wasNode() {
        return enrolment == null && upCount > 0;
    }
}
