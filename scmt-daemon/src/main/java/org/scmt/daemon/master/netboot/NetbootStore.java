package org.scmt.daemon.master.netboot;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.database.TransactionPart;
import org.scmt.daemon.base.database.Utf8;
import org.scmt.daemon.master.scopes.NodeScope;

/** The store of the images and the roots. Their files are the work of the plugin netboot. */
public final class NetbootStore {
    private final Database database;
    private final Runnable changed;
    private volatile Netboot current;

    public NetbootStore(Database database, Runnable changed) {
        this.database = database;
        this.changed = changed;
        current = new Netboot(
                database.list(NetbootStore::imageOf, "SELECT * FROM images").stream()
                        .collect(Collectors.toMap(Image::name, image -> image)),
                database.list(NetbootStore::rootOf, "SELECT * FROM roots").stream()
                        .collect(Collectors.toMap(NodeRoot::key, root -> root)),
                Map.of());
    }

    public Netboot current() {
        return current;
    }

    /** The change works on a copy, and may refuse. */
    public synchronized void changeImages(Consumer<Map<String, Image>> change) {
        Map<String, Image> images = new HashMap<>(current.images());
        change.accept(images);
        TransactionPart.commit(database, saving(images));
    }

    public TransactionPart saving(Map<String, Image> images) {
        return new TransactionPart(
                        sql -> {
                            sql.execute("DELETE FROM images");
                            images.values().forEach(image -> insert(sql, image));
                        },
                        () -> current = current.withImages(images))
                .then(changed);
    }

    /** The change works on a copy, and may refuse. */
    public synchronized void changeRoots(Consumer<Map<String, NodeRoot>> change) {
        Map<String, NodeRoot> roots = new HashMap<>(current.roots());
        change.accept(roots);
        if (!roots.equals(current.roots())) {
            // Refuses if an image has been removed meanwhile.
            roots.values().forEach(root -> current.get(root.layers().image()));
            database.writeDurably(sql -> {
                current.roots().values().stream()
                        .filter(root -> !root.equals(roots.get(root.key())))
                        .forEach(root -> sql.execute("DELETE FROM roots WHERE node_key = ?", root.key()));
                roots.values().stream()
                        .filter(root -> !root.equals(current.roots().get(root.key())))
                        .forEach(root -> insert(sql, root));
            });
            current = new Netboot(current.images(), Map.copyOf(roots), Map.of());
            changed.run();
        }
    }

    private static void insert(Handle sql, Image image) {
        Optional<Image.Contents> contents = Optional.ofNullable(image.contents());
        sql.execute(
                "INSERT INTO images (name, folder, location, sha256, architecture, suite, is_default, scope, platform, bytes, unpacked)"
                        + " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                image.name(),
                image.folder(),
                Utf8.bytes(image.source().location()),
                image.source() instanceof ImageSource.Download download ? download.sha256() : "",
                image.source() instanceof ImageSource.Build build ? build.architecture() : "",
                image.source() instanceof ImageSource.Build build ? build.suite() : "",
                image.isDefault(),
                image.scope() == null ? null : Utf8.bytes(image.scope().stored()),
                contents.map(known -> known.platform().name()).orElse(null),
                contents.map(Image.Contents::bytes).orElse(0L),
                contents.map(Image.Contents::unpackedMillis).orElse(0L));
    }

    private static Image imageOf(ResultSet row) throws SQLException {
        String location = Utf8.text(row, "location");
        return new Image(
                row.getString("name"),
                row.getString("folder"),
                row.getString("architecture").isEmpty()
                        ? new ImageSource.Download(location, row.getString("sha256"))
                        : new ImageSource.Build(row.getString("architecture"), row.getString("suite"), location),
                row.getBoolean("is_default"),
                row.getBytes("scope") == null ? null : NodeScope.ofStored(Utf8.text(row, "scope")),
                row.getString("platform") == null
                        ? null
                        : new Image.Contents(
                                Platform.valueOf(row.getString("platform")),
                                row.getLong("bytes"),
                                row.getLong("unpacked")));
    }

    private static void insert(Handle sql, NodeRoot root) {
        Optional<NodeRoot.Layers> former = Optional.ofNullable(root.former());
        sql.execute(
                "INSERT INTO roots (node_key, folder, image, replaces, former_folder, former_image, next_image) VALUES (?, ?, ?, ?, ?, ?, ?)",
                root.key(),
                root.layers().folder(),
                root.layers().image(),
                root.replaces(),
                former.map(NodeRoot.Layers::folder).orElse(null),
                former.map(NodeRoot.Layers::image).orElse(null),
                root.nextImage());
    }

    private static NodeRoot rootOf(ResultSet row) throws SQLException {
        return new NodeRoot(
                row.getString("node_key"),
                new NodeRoot.Layers(row.getString("folder"), row.getString("image")),
                row.getString("replaces"),
                row.getString("former_folder") == null
                        ? null
                        : new NodeRoot.Layers(row.getString("former_folder"), row.getString("former_image")),
                row.getString("next_image"));
    }
}
