package org.scmt.daemon.batch.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.scmt.api.base.Program;

/** Reads the log in which jobcomp.lua writes a line for each ended run, and the previous, rotated log. */
public record EndedJobs(Path file) {
    public static final EndedJobs ON_MASTER = new EndedJobs(Path.of("/var/log/slurm/ended-jobs.log"));
    private static final int PAGE_BYTES = 256 * 1024;

    /** A position in the log. The file is identified by its inode, which does not change on rotation. */
    public record Position(Object inode, long offset) {
        public static final Position START = new Position("", 0);
    }

    public record Page(List<Slurm.Ending> endings, Position next) {}

    /** Reads a batch of lines after that position. At the end of the log, the position does not advance. */
    public Page after(Position position) throws IOException {
        List<Path> files = files();
        for (int at = 0; at < files.size(); at++) {
            if (inodeOf(files.get(at)).equals(position.inode())) {
                Page page = read(files.get(at), position);
                return page.next().equals(position) && at + 1 < files.size() ? startOf(files.get(at + 1)) : page;
            }
        }
        return files.isEmpty() ? new Page(List.of(), position) : startOf(files.get(0));
    }

    Optional<Slurm.Ending> find(long id) throws IOException {
        String line = "JobId=" + id + " ";
        Program.Outcome found =
                Program.run("grep", "--no-messages", "--no-filename", "--text", line, file + ".1", file.toString());
        return found.output()
                .lines()
                .map(EndedJobs::ending)
                .filter(ending -> ending.id() == id)
                .reduce((earlier, later) -> later);
    }

    /** A power cut can leave zeros or half a line in the log, and the next line then follows those. */
    private static Slurm.Ending ending(String line) {
        return SlurmText.ending(line.substring(Math.max(0, line.lastIndexOf("JobId="))));
    }

    private List<Path> files() {
        return Stream.of(Path.of(file + ".1"), file).filter(Files::exists).toList();
    }

    private static Object inodeOf(Path log) throws IOException {
        return Files.getAttribute(log, "unix:ino");
    }

    private static Page startOf(Path log) throws IOException {
        return new Page(List.of(), new Position(inodeOf(log), 0));
    }

    private static Page read(Path log, Position position) throws IOException {
        long offset = position.offset() <= Files.size(log) ? position.offset() : 0;
        try (InputStream in = Files.newInputStream(log)) {
            in.skipNBytes(offset);
            byte[] bytes = in.readNBytes(PAGE_BYTES);
            // The last line may be half written.
            int whole = ArrayUtils.lastIndexOf(bytes, (byte) '\n') + 1;
            Stream<String> lines = new String(bytes, 0, whole, UTF_8).lines();
            return new Page(lines.map(EndedJobs::ending).toList(), new Position(position.inode(), offset + whole));
        }
    }
}
