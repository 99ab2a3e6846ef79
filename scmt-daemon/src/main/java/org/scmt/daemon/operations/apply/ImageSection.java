package org.scmt.daemon.operations.apply;

import static org.scmt.daemon.operations.clusterfile.ClusterFile.scalar;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.commons.lang3.BooleanUtils;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Text;
import org.scmt.api.operations.ApplyCalls.Kind;
import org.scmt.api.operations.ApplyCalls.Line;
import org.scmt.daemon.base.config.Yaml.Scalar;
import org.scmt.daemon.master.netboot.Image;
import org.scmt.daemon.master.netboot.ImageSource;
import org.scmt.daemon.master.netboot.Netboot;
import org.scmt.daemon.master.netboot.NetbootStore;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.reports.Scopes;
import org.scmt.daemon.master.scopes.NodeScope;
import org.scmt.daemon.operations.clusterfile.ClusterFile;
import org.scmt.daemon.operations.clusterfile.NodeSetText;
import org.scmt.invoked.Refusal;

/** The section images. The daemon unpacks a new image in the background. */
record ImageSection(Difference difference, NetbootStore store, OnKey on) {
    static @Nullable Map<Scalar, ClusterFile.ImageEntry> export(Netboot netboot, Scopes scopes) {
        Map<Scalar, ClusterFile.ImageEntry> entries = new LinkedHashMap<>();
        for (Image image : netboot.byName()) {
            Map<String, String> source = keysOf(image.source());
            Function<String, @Nullable Scalar> value = key -> source.containsKey(key) ? scalar(source.get(key)) : null;
            entries.put(
                    scalar(image.name()),
                    new ClusterFile.ImageEntry(
                            value.apply("from"),
                            value.apply("sha256"),
                            value.apply("build"),
                            value.apply("suite"),
                            value.apply("mirror"),
                            image.isDefault() ? scalar(true) : null,
                            image.scope() == null ? null : NodeSetText.of(scopes.textOf(image.scope()))));
        }
        return entries.isEmpty() ? null : entries;
    }

    private static Map<String, String> keysOf(ImageSource source) {
        Map<String, String> keys = new TreeMap<>(
                source instanceof ImageSource.Build build
                        ? Map.of("build", build.architecture(), "suite", build.suite(), "mirror", build.location())
                        : Map.of("from", source.location(), "sha256", ((ImageSource.Download) source).sha256()));
        keys.values().removeAll(List.of("", ImageSource.Build.USUAL_MIRROR));
        return keys;
    }

    ClusterState compare(String fileName, Map<Scalar, ClusterFile.ImageEntry> entries, ClusterState state) {
        Netboot before = state.netboot();
        Map<String, Image> after = new HashMap<>(before.images());
        Set<String> listed = new HashSet<>();
        entries.forEach((typed, entry) -> difference
                .read(typed, Image::parseName)
                .ifPresent(name -> {
                    listed.add(name);
                    Image old = before.images().get(name);
                    boolean isDefault = difference
                            .read(entry.isDefault(), ImageSection::flag)
                            .orElse(false);
                    NodeScope scope = entry.on() == null
                            ? null
                            : on.read(entry.on(), List.of()).orElse(null);
                    difference
                            .read(
                                    typed.place(),
                                    () -> imageFrom(name, sourceOf(entry), state)
                                            .chosenBy(isDefault, scope))
                            .filter(image -> difference.compare(
                                    "image " + name, old == null ? null : details(old), details(image)))
                            .ifPresent(image -> after.put(name, image));
                }));
        for (Image image : before.byName()) {
            if (!listed.contains(image.name()) && difference.leftOut("image " + image.name())) {
                after.remove(image.name());
                if (before.hasRootOn(image)) {
                    difference.fault(
                            fileName,
                            "The image " + image.name() + " is left out, but nodes use it. Reimage them first.");
                }
            }
        }
        difference.read(fileName, () -> {
            Netboot.requireRoomFor(after.size());
            return after;
        });
        if (after.values().stream().anyMatch(image -> image.contents() == null)) {
            difference.tell(new Line(Kind.NOTE, "Images are unpacked in the background. See: scmt image list"));
        }
        difference.store(() -> store.saving(after));
        return state.withNetboot(before.withImages(after));
    }

    /** The stored image, if the source is the same. A file need not repeat the checksum that was found. */
    private static Image imageFrom(String name, ImageSource source, ClusterState state) {
        Netboot.requirePossible(state.settings().cluster().addresses());
        Image old = state.netboot().images().get(name);
        if (old != null
                && (source.equals(old.source())
                        || (old.source() instanceof ImageSource.Download
                                && source.equals(
                                        new ImageSource.Download(old.source().location(), ""))))) {
            return old;
        }
        if (old != null && state.netboot().hasRootOn(old)) {
            throw Refusal.badInput(
                    "Nodes use the image " + name + ", so its source cannot change. Give the new one another name.");
        }
        return Image.fresh(name, source);
    }

    private static ImageSource sourceOf(ClusterFile.ImageEntry entry) {
        if (entry.from() != null && entry.build() == null && entry.suite() == null && entry.mirror() == null) {
            return ImageSource.Download.parse(entry.from().text(), textOf(entry.sha256()));
        }
        if (entry.build() != null && entry.from() == null && entry.sha256() == null) {
            return ImageSource.Build.parse(entry.build().text(), textOf(entry.suite()), textOf(entry.mirror()));
        }
        throw Refusal.badInput("Give an image either from, with sha256, or build, with suite and mirror.");
    }

    private static @Nullable String textOf(@Nullable Scalar value) {
        return value == null ? null : value.text();
    }

    private static boolean flag(String text) {
        return Optional.ofNullable(BooleanUtils.toBooleanObject(text.strip()))
                .orElseThrow(() -> Refusal.badInput("default is true or false."));
    }

    private Map<String, Detail> details(Image image) {
        Map<String, Detail> details = new LinkedHashMap<>();
        keysOf(image.source()).forEach((key, value) -> details.put(key, new Detail(value, Text.line(value, 200))));
        if (image.isDefault()) {
            details.put("default", Detail.of(true));
        }
        if (image.scope() != null) {
            details.put("on", on.detail(image.scope()));
        }
        return details;
    }
}
