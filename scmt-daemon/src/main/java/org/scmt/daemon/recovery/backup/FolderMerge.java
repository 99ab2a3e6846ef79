package org.scmt.daemon.recovery.backup;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.scmt.api.base.Layout;

/**
 * Moves missing files into a folder, and replaces nothing that anyone wrote. Users may be working there, so it uses
 * open directory handles instead of paths: a link that a user creates cannot redirect it.
 */
final class FolderMerge {
    private final TruncatedLines missing;
    private final Path homes;
    private final Path skeleton;
    private long kept;

    FolderMerge(Layout layout, TruncatedLines missing) {
        this.homes = layout.root().resolve(Tree.SHARED.path()).resolve("home");
        this.skeleton = layout.root().resolve("etc/skel");
        this.missing = missing;
    }

    /** How many files were there already. */
    long kept() {
        return kept;
    }

    void move(Path from, Path into) throws IOException {
        try (DirectoryStream<Path> source = Files.newDirectoryStream(from);
                DirectoryStream<Path> target = Files.newDirectoryStream(into)) {
            move((SecureDirectoryStream<Path>) source, (SecureDirectoryStream<Path>) target, into);
        }
    }

    private void move(SecureDirectoryStream<Path> from, SecureDirectoryStream<Path> into, Path shown)
            throws IOException {
        List<Path> names = new ArrayList<>();
        from.forEach(path -> names.add(requireNonNull(path.getFileName())));
        for (Path name : names) {
            try {
                Optional<PosixFileAttributes> present = attributes(into, name);
                if (present.isEmpty() || isStock(into, name, present.get(), shown)) {
                    from.move(name, into, name);
                } else if (!attributes(from, name).orElseThrow().isDirectory()) {
                    kept++;
                } else if (present.get().isDirectory()) {
                    descend(from, into, name, shown.resolve(name));
                } else {
                    missing.add(shown.resolve(name) + ": it is no longer a folder");
                }
            } catch (FileSystemException e) {
                missing.add(shown.resolve(name) + ": " + e.getReason());
            }
        }
    }

    /** A newly created home has a default .bashrc, which must not block the user's own from the backup. */
    private boolean isStock(SecureDirectoryStream<Path> folder, Path name, PosixFileAttributes file, Path shown)
            throws IOException {
        Path stock = skeleton.resolve(name);
        if (!homes.equals(shown.getParent()) || !file.isRegularFile() || !Files.isRegularFile(stock)) {
            return false;
        }
        byte[] text = Files.readAllBytes(stock);
        try (InputStream present = Channels.newInputStream(folder.newByteChannel(name, Set.of(READ, NOFOLLOW_LINKS)))) {
            return Arrays.equals(text, present.readNBytes(text.length + 1));
        }
    }

    private void descend(SecureDirectoryStream<Path> from, SecureDirectoryStream<Path> into, Path name, Path shown)
            throws IOException {
        try (SecureDirectoryStream<Path> source = from.newDirectoryStream(name, NOFOLLOW_LINKS);
                SecureDirectoryStream<Path> target = into.newDirectoryStream(name, NOFOLLOW_LINKS)) {
            // The user name may now belong to another person.
            if (attributes(source).owner().equals(attributes(target).owner())) {
                move(source, target, shown);
            } else {
                missing.add(shown + ": it has another owner now");
            }
        }
    }

    private static PosixFileAttributes attributes(SecureDirectoryStream<Path> folder) throws IOException {
        return folder.getFileAttributeView(PosixFileAttributeView.class).readAttributes();
    }

    private static Optional<PosixFileAttributes> attributes(SecureDirectoryStream<Path> folder, Path name)
            throws IOException {
        try {
            return Optional.of(folder.getFileAttributeView(name, PosixFileAttributeView.class, NOFOLLOW_LINKS)
                    .readAttributes());
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }
}
