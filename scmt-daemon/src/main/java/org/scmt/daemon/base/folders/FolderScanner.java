package org.scmt.daemon.base.folders;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.scmt.api.base.FileNames;
import org.scmt.api.base.Text;

/** Scans the same directories repeatedly, and reads only the files that changed. */
public final class FolderScanner {
    public static final int MAX_FILES = 2000;
    private static final int MAX_DEPTH = 16;
    private static final int SMALL_BYTES = 256 * 1024;
    private static final long MAX_HELD_BYTES = 8 * 1024 * 1024;

    /** A scan's result. Problems are unreadable files and exceeded limits. Warnings are broken symbolic links. */
    public record Scan(Folder folder, List<String> problems, List<String> warnings) {}

    private record Stamp(Map<String, Object> attributes, FolderFile file) {}

    private final List<Path> layers;
    private Map<Path, Stamp> known = Map.of();
    private Folder last = Folder.EMPTY;

    /** A file in a later directory overrides the file with the same name in an earlier one. */
    public FolderScanner(List<Path> layers) {
        this.layers = layers;
    }

    public synchronized Scan scan() {
        Walk walk = new Walk();
        for (Path layer : layers) {
            if (Files.isDirectory(layer)) {
                walk.through(layer);
            }
        }
        Folder folder = walk.files.equals(last.files()) ? last : Folder.of(walk.files);
        known = walk.stamps;
        last = folder;
        return new Scan(folder, List.copyOf(walk.problems), List.copyOf(walk.warnings));
    }

    private final class Walk {
        private final Map<String, FolderFile> files = new HashMap<>();
        private final Map<Path, Stamp> stamps = new HashMap<>();
        private final List<String> problems = new ArrayList<>();
        private final List<String> warnings = new ArrayList<>();
        private long heldBytes;

        void through(Path layer) {
            try {
                Files.walkFileTree(layer, Set.of(FileVisitOption.FOLLOW_LINKS), MAX_DEPTH, new SimpleFileVisitor<>() {
                    @Override
                    public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
                        return directory.endsWith(".git") ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
                    }

                    @Override
                    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                        if (attributes.isDirectory() || files.size() >= MAX_FILES) {
                            throw new IOException("more than " + MAX_FILES + " files, or " + MAX_DEPTH + " levels");
                        }
                        String name = layer.relativize(file).toString();
                        if (FileNames.isDamaged(name)) {
                            warnings.add("A file is left out: " + FileNames.notText(file.toString()) + ".");
                        } else {
                            add(name, file, attributes);
                        }
                        return FileVisitResult.CONTINUE;
                    }

                    @Override
                    public FileVisitResult visitFileFailed(Path file, IOException cause) throws IOException {
                        return cause instanceof NoSuchFileException
                                ? FileVisitResult.CONTINUE
                                : super.visitFileFailed(file, cause);
                    }
                });
            } catch (IOException e) {
                problems.add("Cannot use " + layer + ": "
                        + Text.line(e.toString().replace("java.io.IOException: ", ""), 200) + ".");
            }
        }

        private void add(String name, Path path, BasicFileAttributes attributes) throws IOException {
            try {
                Map<String, Object> now = Files.readAttributes(path, "unix:ino,size,ctime,mode");
                Stamp stamp = known.get(path);
                if (stamp == null || !stamp.attributes().equals(now)) {
                    stamp = new Stamp(now, read(path, (Integer) requireNonNull(now.get("mode")) & 0777, attributes));
                }
                heldBytes += stamp.file() instanceof FolderFile.Small small ? small.size() : 0;
                stamps.put(path, stamp);
                files.put(name, stamp.file());
            } catch (NoSuchFileException e) {
                // An editor's temporary file, or a broken symbolic link.
                if (attributes.isSymbolicLink()
                        && !path.getFileName().toString().startsWith(".")) {
                    warnings.add(Text.line(path.toString(), 200) + " is a broken link. Fix or remove it.");
                }
            }
        }

        private FolderFile read(Path path, int mode, BasicFileAttributes attributes) throws IOException {
            if (!attributes.isRegularFile()) {
                // A link to /dev/null switches a step off, as it does a systemd unit.
                return new FolderFile.Small(0644, "");
            }
            if (attributes.size() > SMALL_BYTES
                    || (heldBytes > MAX_HELD_BYTES && attributes.size() > SMALL_BYTES / 16)) {
                return new FolderFile.Large(
                        mode, path, attributes.size(), attributes.size() + "@" + attributes.lastModifiedTime());
            }
            return new FolderFile.Small(mode, Files.readString(path, ISO_8859_1));
        }
    }
}
