package org.scmt.cli.recovery;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.scmt.api.base.Sizes;
import org.scmt.api.base.Text;
import org.scmt.api.recovery.BackupCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.PrivateFile;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.output.ByteBar;
import org.scmt.cli.base.output.Screen;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Write all that a new master needs to one file, with the users' files, while the cluster runs.",
            "The file gives access to every node, so only you can read it."
        },
        footer = "%nExample:%n  scmt backup /media/disk/cluster.tar.gz")
public final class BackupCommand implements Subcommand {
    @Parameters(paramLabel = "FILE", description = "It is replaced only by a complete backup.")
    Path file = Path.of("");

    @Option(names = "--no-user-files", description = "Leave out /cluster, with the homes and the jobs' output.")
    boolean noUserFiles;

    private final List<String> changed = new ArrayList<>();
    private final List<String> missing = new ArrayList<>();
    private long size;

    @Override
    public int run(Context context) throws IOException {
        Screen screen = context.screen();
        PrivateFile.write(
                file,
                out -> {
                    receive(context, out);
                    keepEarlierIfMuchLarger(screen);
                },
                this::written);
        list(screen, "These changed while they were read, so the backup may have only a part of them:", changed);
        list(screen, "The backup lacks these. Fix that, and make a new one:", missing);
        screen.out()
                .println("Wrote " + written() + ", " + Sizes.of((double) size)
                        + ". Keep it off the master, and safe: it gives access to every node.");
        return Exit.of(missing.isEmpty());
    }

    private Path written() {
        return missing.isEmpty() ? file : Path.of(file + BackupCalls.INCOMPLETE);
    }

    /** The homes may have been lost and made anew, and the earlier backup is then their only copy. */
    private void keepEarlierIfMuchLarger(Screen screen) throws IOException {
        if (missing.isEmpty() && Files.exists(file) && Files.size(file) > 2 * size) {
            Path kept = Files.move(file, Path.of(file + ".earlier"), StandardCopyOption.ATOMIC_MOVE);
            screen.tell("The earlier backup is more than twice as large, so it is kept as " + kept + ".");
        }
    }

    private void receive(Context context, OutputStream into) throws IOException {
        Path real =
                requireNonNull(file.toAbsolutePath().getParent()).toRealPath().resolve(file.getFileName());
        BackupCalls.Order order = new BackupCalls.Order(noUserFiles, context.isRemote() ? null : real.toString());
        try (ByteBar bar = new ByteBar(context.screen())) {
            context.call(BackupCalls.BACKUP, order, piece -> {
                try {
                    byte[] bytes = Base64.getDecoder().decode(piece.data());
                    into.write(bytes);
                    size += bytes.length;
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
                bar.show(piece.done(), piece.total());
                changed.addAll(piece.changed());
                missing.addAll(piece.missing());
            });
        } catch (UncheckedIOException e) {
            throw Refusal.failed("Cannot write " + Text.line(file.toString(), 200) + ": "
                    + requireNonNull(e.getCause()).getMessage() + ". Use another disk, or --no-user-files.");
        }
    }

    private static void list(Screen screen, String title, List<String> lines) {
        if (!lines.isEmpty()) {
            screen.tell(title);
            lines.forEach(line -> screen.tell("  " + line));
        }
    }
}
