package org.scmt.daemon.master.netboot;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Text;
import org.scmt.daemon.master.scopes.NodeScope;
import org.scmt.invoked.Refusal;

/**
 * A system that nodes can boot from the master.
 *
 * @param folder is never used again, so a later image with this name cannot be mistaken for this one
 * @param scope the nodes that get this image instead of the default one
 * @param contents null until it has been unpacked
 */
public record Image(
        String name,
        String folder,
        ImageSource source,
        boolean isDefault,
        @Nullable NodeScope scope,
        @Nullable Contents contents) {

    /** The time tells two unpackings apart, such as the one after a restore. */
    public record Contents(Platform platform, long bytes, long unpackedMillis) {}

    public static Image fresh(String name, ImageSource source) {
        return new Image(name, Netboot.newFolder(), source, false, null, null);
    }

    public static String parseName(String typed) {
        String name = typed.strip().toLowerCase(Locale.ROOT);
        if (!name.matches("[a-z0-9][a-z0-9._-]{0,39}")) {
            throw Refusal.badInput(Text.quote(typed)
                    + " is not a valid image name. Use up to 40 letters, digits, dots, hyphens and underscores.");
        }
        return name;
    }

    public boolean isFor(Platform platform) {
        return contents != null && contents.platform() == platform;
    }

    public Image chosenBy(boolean asDefault, @Nullable NodeScope nodes) {
        return new Image(name, folder, source, asDefault, nodes, contents);
    }

    public Image unpacked(Contents found, String sha256) {
        ImageSource pinned =
                source instanceof ImageSource.Download ? new ImageSource.Download(source.location(), sha256) : source;
        return new Image(name, folder, pinned, isDefault, scope, found);
    }
}
