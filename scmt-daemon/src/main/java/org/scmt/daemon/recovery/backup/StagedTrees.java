package org.scmt.daemon.recovery.backup;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.output.TeeOutputStream;
import org.scmt.api.base.Layout;
import org.scmt.api.base.Program;
import org.scmt.api.base.Sizes;
import org.scmt.api.base.Text;
import org.scmt.invoked.Refusal;

/**
 * A backup's trees during a restore. They are unpacked into a root-only folder on their target disk, and then renamed.
 * So no user can redirect tar, and a file appears complete or not at all.
 */
final class StagedTrees implements Closeable {
    static final String FOLDER = ".scmt-restore";

    /** Any other tar error concerns a single file, and must not stop the restore of the others. */
    private static final Pattern FATAL = Pattern.compile(
            "(?s).*(: No space left on device|: Disk quota exceeded|: Read-only file system|: Input/output error"
                    + "|: Operation not permitted|: Wrote only \\d+ of \\d+ bytes|Error is not recoverable: exiting now)");

    private static final Pattern NO_NEWS =
            Pattern.compile("(?s).*: Not found in archive|Exiting with failure status due to previous errors");

    /** What one tar unpacks, as named in the archive. */
    private record Share(Path stage, List<String> names, List<String> without) {}

    private final Layout layout;
    private final List<Tree> ofPlugins;
    /** The shared folder, and then its subfolders that are on other disks. */
    private final List<String> disks = new ArrayList<>();

    private final List<Share> shares = new ArrayList<>();
    private final TruncatedLines missing = new TruncatedLines();

    StagedTrees(Layout layout, List<Tree> trees) throws IOException {
        this.layout = layout;
        // A plugin's existing data on this master is newer than the backup, and cannot be merged with it.
        ofPlugins = trees.stream()
                .filter(tree -> !tree.equals(Tree.SHARED))
                .filter(tree -> Files.notExists(layout.root().resolve(tree.path()), NOFOLLOW_LINKS))
                .toList();
        if (!ofPlugins.isEmpty()) {
            List<String> names = ofPlugins.stream().map(Tree::source).toList();
            shares.add(new Share(layout.data().resolve(FOLDER), names, List.of()));
        }
        if (trees.contains(Tree.SHARED)) {
            List<String> others = foldersOnOtherDisks();
            disks.add(Tree.SHARED.path());
            disks.addAll(others);
            disks.forEach(disk -> shares.add(
                    new Share(stageOn(disk), List.of(disk), disk.equals(Tree.SHARED.path()) ? others : List.of())));
        }
    }

    List<Tree> missingOfPlugins() {
        return ofPlugins;
    }

    private List<String> foldersOnOtherDisks() throws IOException {
        Path shared = layout.root().resolve(Tree.SHARED.path());
        makeFolders(shared);
        List<String> found = new ArrayList<>();
        try (Stream<Path> inside = Files.list(shared)) {
            for (Path folder : inside.toList()) {
                if (Files.isDirectory(folder, NOFOLLOW_LINKS)
                        && !Files.getAttribute(folder, "unix:dev").equals(Files.getAttribute(shared, "unix:dev"))) {
                    found.add(layout.root().relativize(folder).toString());
                }
            }
        }
        return found;
    }

    private Path stageOn(String disk) {
        return layout.root().resolve(disk).resolve(FOLDER);
    }

    /** Makes no permanent change. */
    void unpack(Archive.Rest rest) throws IOException {
        if (shares.isEmpty()) {
            return;
        }
        // An earlier restore may have been interrupted.
        close();
        requireRoom(rest.size());
        AtomicReference<String> fault = new AtomicReference<>("");
        List<TarProcess> tars = new ArrayList<>();
        try {
            OutputStream toAll = OutputStream.nullOutputStream();
            for (Share share : shares) {
                TarProcess tar = start(share, fault);
                tars.add(tar);
                toAll = new TeeOutputStream(tar.input(), toAll);
            }
            try (OutputStream feed = toAll) {
                rest.copyTo(feed);
            } catch (IOException e) {
                fault.compareAndSet("", String.valueOf(e.getMessage()));
            }
            for (TarProcess tar : tars) {
                if (tar.exit() > 2) {
                    fault.compareAndSet("", "tar was stopped");
                }
            }
        } finally {
            tars.forEach(TarProcess::close);
        }
        if (!"".equals(fault.get())) {
            throw Refusal.badInput("The files cannot be unpacked (" + Text.line(requireNonNull(fault.get()), 300)
                    + "). Fix that, or leave /cluster as it is with --no-user-files.");
        }
        for (Share share : shares) {
            Program.runChecked("sync", "--file-system", share.stage().toString());
        }
    }

    /** The daemon still runs, and may share the disk. */
    private void requireRoom(long bytes) throws IOException {
        long free = 0;
        for (String disk : disks) {
            free += Files.getFileStore(layout.root().resolve(disk)).getUsableSpace();
        }
        if (!disks.isEmpty() && free < bytes) {
            throw Refusal.badInput("The users' files need " + Sizes.of((double) bytes) + ", and /cluster has "
                    + Sizes.of((double) free) + " free. Make room, or leave it as it is with --no-user-files.");
        }
    }

    private TarProcess start(Share share, AtomicReference<String> fault) throws IOException {
        Files.createDirectory(
                share.stage(), PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        List<String> arguments = new ArrayList<>(List.of(
                "--extract",
                "--preserve-permissions",
                "--ignore-zeros",
                "--warning=none",
                "--no-wildcards",
                "--directory=" + share.stage()));
        share.without().forEach(name -> arguments.add("--exclude=" + name));
        share.names().forEach(name -> arguments.add("--add-file=" + name));
        return new TarProcess(arguments, line -> {
            if (FATAL.matcher(line).matches()) {
                fault.compareAndSet("", line);
            } else if (!NO_NEWS.matcher(line).matches()) {
                missing.add(line);
            }
        });
    }

    /** Returns what to tell the admin. */
    List<String> place() throws IOException {
        for (Tree tree : ofPlugins) {
            Path staged = layout.data().resolve(FOLDER).resolve(tree.source());
            Path target = layout.root().resolve(tree.path());
            if (Files.exists(staged, NOFOLLOW_LINKS)) {
                makeFolders(requireNonNull(target.getParent()));
                // Unlike Java, mv keeps the owners when it moves to another disk.
                Program.runChecked("mv", "--no-target-directory", staged.toString(), target.toString());
            }
        }
        List<String> notes = new ArrayList<>();
        FolderMerge folderMerge = new FolderMerge(layout, missing);
        for (String disk : disks) {
            Path staged = stageOn(disk).resolve(disk);
            if (Files.isDirectory(staged, NOFOLLOW_LINKS)) {
                folderMerge.move(staged, layout.root().resolve(disk));
            }
        }
        if (!disks.isEmpty()) {
            String kept = " Left as found there: " + Text.count(folderMerge.kept(), "file") + ".";
            notes.add("The users' files are back in /cluster." + (folderMerge.kept() == 0 ? "" : kept));
        }
        missing.lines().forEach(line -> notes.add("Not restored: " + line));
        return notes;
    }

    /** Users and services must be able to enter the folders, whatever the admin's umask is. */
    private static void makeFolders(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Program.runChecked("install", "--directory", "--mode=755", folder.toString());
        }
    }

    /** Java cannot delete a path that is longer than PATH_MAX. */
    @Override
    public void close() throws IOException {
        for (Share share : shares) {
            String stage = share.stage().toString();
            Program.runChecked("rm", "--recursive", "--force", "--one-file-system", stage);
        }
    }
}
