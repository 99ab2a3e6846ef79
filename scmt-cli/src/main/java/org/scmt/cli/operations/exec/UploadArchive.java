package org.scmt.cli.operations.exec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.scmt.api.base.FileNames;
import org.scmt.api.base.Text;
import org.scmt.invoked.Refusal;

/** Packs local files to send to the nodes. They are read with the caller's own rights. */
public final class UploadArchive implements RemoteRun.Source {
    /** Tells bootstrap/receive.sh that nothing is missing. */
    private static final String END_MARK = ".scmt-whole/";

    private static final int MAX_FILES = 200_000;
    /** No setuid or setgid bit, because the copy has another owner. */
    private static final int KEPT_MODE = 01777;

    /** By their raw names in the archive. */
    private final Map<String, Path> entries = new LinkedHashMap<>();

    private long bytes;
    private int files;

    /** Checks all sources before anything is sent. A folder that ends in /. means its contents. */
    public UploadArchive(List<Path> sources) throws IOException {
        for (Path source : sources) {
            if (!Files.exists(source)) {
                throw Refusal.badInput("There is no " + Text.line(source.toString(), 200) + ", or you may not see it.");
            }
            Path name = source.endsWith(".")
                    ? null
                    : source.toAbsolutePath().normalize().getFileName();
            add(source.toRealPath(), name == null ? "" : FileNames.raw(name));
        }
    }

    private void add(Path path, String name) throws IOException {
        BasicFileAttributes kind = Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        if (kind.isOther() || (!kind.isSymbolicLink() && !Files.isReadable(path))) {
            throw Refusal.badInput("Nothing was copied: " + Text.line(path.toString(), 200)
                    + (kind.isOther() ? " is not a file, folder or link." : " is not readable for you."));
        }
        if (!name.isEmpty() && (entries.put(name, path) != null || entries.size() > MAX_FILES)) {
            throw Refusal.badInput(
                    entries.size() > MAX_FILES
                            ? "That is more than 200,000 files. Pack them into an archive first."
                            : "Two sources have the name "
                                    + Text.quote(FileNames.fromRaw(name).toString()) + ". Copy them one by one.");
        }
        if (kind.isDirectory()) {
            try (var children = Files.newDirectoryStream(path)) {
                for (Path child : children) {
                    add(child, (name.isEmpty() ? "" : name + "/") + FileNames.raw(child.getFileName()));
                }
            }
        } else {
            bytes += kind.size();
            files++;
        }
    }

    public long bytes() {
        return bytes;
    }

    public int files() {
        return files;
    }

    @Override
    public void writeTo(OutputStream input) throws IOException {
        BufferedOutputStream buffered = new BufferedOutputStream(input, Upload.MAX_PIECE);
        TarArchiveOutputStream tar = new TarArchiveOutputStream(buffered, ISO_8859_1.name());
        tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
        tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_STAR);
        for (Map.Entry<String, Path> entry : entries.entrySet()) {
            write(tar, entry.getKey(), entry.getValue());
        }
        tar.putArchiveEntry(new TarArchiveEntry(END_MARK));
        tar.closeArchiveEntry();
        tar.finish();
        buffered.flush();
    }

    private static void write(TarArchiveOutputStream tar, String name, Path path) throws IOException {
        BasicFileAttributes kind = Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        TarArchiveEntry entry = kind.isSymbolicLink()
                ? new TarArchiveEntry(name, TarConstants.LF_SYMLINK)
                : new TarArchiveEntry(name + (kind.isDirectory() ? "/" : ""));
        entry.setMode((Integer) Files.getAttribute(path, "unix:mode", LinkOption.NOFOLLOW_LINKS) & KEPT_MODE);
        entry.setModTime(kind.lastModifiedTime().toMillis());
        entry.setLinkName(kind.isSymbolicLink() ? FileNames.raw(Files.readSymbolicLink(path)) : "");
        entry.setSize(kind.isRegularFile() ? kind.size() : 0);
        tar.putArchiveEntry(entry);
        if (kind.isRegularFile()) {
            Files.copy(path, tar);
        }
        tar.closeArchiveEntry();
    }
}
