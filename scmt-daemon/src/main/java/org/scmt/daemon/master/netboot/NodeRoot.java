package org.scmt.daemon.master.netboot;

import org.jspecify.annotations.Nullable;

/**
 * The root file system that the master keeps for one node.
 *
 * @param key the node's
 * @param replaces the serial of the card or root that the node had when this one was made. While the node still has that serial, it has not booted this root.
 * @param former the root that the node runs on until then
 * @param nextImage what a reimage that waits will use
 */
public record NodeRoot(
        String key,
        Layers layers,
        String replaces,
        @Nullable Layers former,
        String nextImage) {
    /** The node's own changes are in the folder, on top of the image. */
    public record Layers(String folder, String image) {}

    public static NodeRoot fresh(String key, String image, String replaces) {
        return new NodeRoot(key, new Layers(Netboot.newFolder(), image), replaces, null, image);
    }

    public NodeRoot awaiting(String image) {
        return new NodeRoot(key, layers, replaces, former, image);
    }

    /** A blank root in the place of this one, for the node with that serial. */
    public NodeRoot renewed(String serial) {
        return new NodeRoot(
                key,
                new Layers(Netboot.newFolder(), nextImage),
                serial,
                replaces.equals(serial) ? former : layers,
                nextImage);
    }

    public NodeRoot withoutFormer() {
        return new NodeRoot(key, layers, replaces, null, nextImage);
    }

    public boolean uses(String image) {
        return layers.image().equals(image) || (former != null && former.image().equals(image));
    }
}
