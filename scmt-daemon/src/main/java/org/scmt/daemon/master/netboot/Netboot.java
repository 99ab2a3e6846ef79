package org.scmt.daemon.master.netboot;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.config.AddressPlan;
import org.scmt.daemon.master.scopes.NodeScope;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.invoked.Refusal;

/**
 * The images by name, and the roots by node key.
 *
 * @param leases the address at which each of those nodes was last seen. A renumbered node needs its root there until it reboots.
 */
public record Netboot(Map<String, Image> images, Map<String, NodeRoot> roots, Map<String, Ipv4> leases) {
    public static final Netboot NONE = new Netboot(Map.of(), Map.of(), Map.of());

    private static final int MAX_IMAGES = 32;

    static String newFolder() {
        return UUID.randomUUID().toString().replace("-", "");
    }

    public static void requirePossible(AddressPlan plan) {
        if (!plan.reserves()) {
            throw Refusal.badInput("Network boot needs SCMT's own DHCP server, and dhcp.server is external.");
        }
    }

    public static void requireRoomFor(int images) {
        if (images > MAX_IMAGES) {
            throw Refusal.badInput("A cluster has at most " + MAX_IMAGES + " images. Remove one.");
        }
    }

    public boolean hasRootOn(Image image) {
        return roots.values().stream().anyMatch(root -> root.uses(image.name()));
    }

    public boolean isInUse() {
        return images.values().stream().anyMatch(image -> image.contents() != null);
    }

    public List<Image> byName() {
        return images.values().stream()
                .sorted(Comparator.comparing(Image::name))
                .toList();
    }

    public Image get(String typed) {
        String name = Image.parseName(typed);
        return Optional.ofNullable(images.get(name))
                .orElseThrow(
                        () -> Refusal.badInput("There is no image " + Text.quote(name) + ". See: scmt image list"));
    }

    /** The first image by name whose scope covers the node. */
    public Optional<Image> inScope(Platform platform, Predicate<NodeScope> covers) {
        return byName().stream()
                .filter(image -> image.isFor(platform) && image.scope() != null && covers.test(image.scope()))
                .findFirst();
    }

    public Optional<Image> chooseFor(Platform platform, Predicate<NodeScope> covers) {
        return inScope(platform, covers)
                .or(() -> byName().stream()
                        .filter(image -> image.isFor(platform) && image.isDefault())
                        .findFirst());
    }

    /** The servers that images are built from. */
    public Stream<String> mirrors() {
        return images.values().stream()
                .flatMap(image ->
                        image.source() instanceof ImageSource.Build build ? Stream.of(build.server()) : Stream.empty());
    }

    public Netboot withImages(Map<String, Image> other) {
        return new Netboot(Map.copyOf(other), roots, leases);
    }

    public Netboot withLeasesOf(List<Device> devices) {
        Map<String, Ipv4> seen = new HashMap<>();
        for (Device device : roots.isEmpty() ? List.<Device>of() : devices) {
            if (device.enrolment() != null
                    && device.lease() != null
                    && roots.containsKey(device.enrolment().key())) {
                seen.put(device.enrolment().key(), device.lease());
            }
        }
        return new Netboot(images, roots, seen);
    }
}
