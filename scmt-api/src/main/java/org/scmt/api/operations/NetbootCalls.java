package org.scmt.api.operations;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Note;
import org.scmt.api.master.Progress;
import org.scmt.invoked.Action;

/** The actions on images, and on nodes that boot from the network. Names here are part of the protocol. */
public final class NetbootCalls {
    /** The plugin whose steps serve the images. */
    public static final String PLUGIN = "netboot";

    /** The location is a path on the master, or a URL. */
    public record Add(
            String name, String location, @Nullable String sha256) {}

    public record Build(
            String name,
            String architecture,
            @Nullable String suite,
            @Nullable String mirror) {}

    /** How far an image has got. The total is an estimate in bytes, or 0 if there is none. */
    public record Unpacking(String stage, long done, long total) {}

    public record Named(String name) {}

    /**
     * An image.
     *
     * @param platform null until it is unpacked
     * @param state ready, unpacking or failed
     * @param nodes those that have a root on it
     */
    public record ImageInfo(
            String name,
            @Nullable String platform,
            String state,
            boolean byDefault,
            long bytes,
            List<String> nodes,
            String source,
            @Nullable String sha256,
            @Nullable String error) {}

    /** Without an image, a node gets the one that its scope or the default gives it. */
    public record Enable(String nodes, @Nullable String image) {}

    /** Without an image, a node gets the one that its scope gives it, or else keeps its own. */
    public record Reimage(
            String nodes, @Nullable String image, int atOnce, int timeoutSeconds, boolean now, boolean detach) {}

    public static final Action<Add, Unpacking> ADD_IMAGE = new Action<>("add-image", Add.class, Unpacking.class);
    public static final Action<Build, Unpacking> BUILD_IMAGE =
            new Action<>("build-image", Build.class, Unpacking.class);
    public static final Action<Arguments.Nothing, ImageInfo> IMAGES =
            new Action<>("images", Arguments.Nothing.class, ImageInfo.class);
    public static final Action<Named, Note> REMOVE_IMAGE = new Action<>("remove-image", Named.class, Note.class);
    public static final Action<Named, Note> DEFAULT_IMAGE = new Action<>("default-image", Named.class, Note.class);
    public static final Action<Enable, Progress> ENABLE = new Action<>("enable-netboot", Enable.class, Progress.class);
    public static final Action<Arguments.Chosen, Note> DISABLE =
            new Action<>("disable-netboot", Arguments.Chosen.class, Note.class);
    public static final Action<Reimage, Progress> REIMAGE = new Action<>("reimage", Reimage.class, Progress.class);

    private NetbootCalls() {}
}
