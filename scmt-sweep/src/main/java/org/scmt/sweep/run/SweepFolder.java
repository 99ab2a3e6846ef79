package org.scmt.sweep.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.scmt.api.base.Text;
import org.scmt.api.base.TypedText;
import org.scmt.invoked.Refusal;
import org.scmt.sweep.plan.Overrides;
import org.scmt.sweep.plan.PackedValues;
import org.scmt.sweep.plan.Parameter;
import org.scmt.sweep.plan.Plan;
import org.scmt.sweep.plan.PlanParser;

/** A sweep's files, beside its plan. */
public record SweepFolder(Path path) {
    private static final int LOCK_TRIES = 30;

    /** Keeps the plan and its values as they are now, so that a resumed sweep has the same jobs. */
    public void create(String planText, Plan plan) throws IOException {
        Files.createDirectory(path);
        Files.createDirectory(values());
        for (Parameter parameter : plan.jobs().parameters()) {
            try (Writer out = Files.newBufferedWriter(values().resolve(parameter.name()))) {
                for (int index = 0; index < parameter.values().count().intValue(); index++) {
                    out.append(parameter.values().get(index)).append('\0');
                }
            }
        }
        // Written last, so that a folder with a plan is always complete.
        Files.writeString(snapshot(), planText);
    }

    /** The original only gives the plan its name and its directory, and may be gone. */
    Plan load(Path original) throws IOException {
        List<Parameter> parameters = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(values())) {
            for (Path file : files) {
                try (FileChannel channel = FileChannel.open(file)) {
                    ByteBuffer bytes = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
                    parameters.add(new Parameter(file.getFileName().toString(), new PackedValues(bytes)));
                }
            }
        }
        return PlanParser.parse(original, Files.readString(snapshot()), Overrides.resolved(parameters));
    }

    /** The lock is held until it is closed or the process dies. Waits for a driver that is exiting. */
    Closeable lock() throws IOException, InterruptedException {
        FileChannel file = FileChannel.open(path.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        for (int tries = 1; file.tryLock() == null; tries++) {
            if (tries == LOCK_TRIES) {
                file.close();
                throw Refusal.failed("Another driver is running in " + path + ". See: scmt sweep list");
            }
            Thread.sleep(100);
        }
        return file;
    }

    public Path snapshot() {
        return path.resolve("plan");
    }

    public Path results() {
        return path.resolve("results.csv");
    }

    public Path failed() {
        return path.resolve("failed");
    }

    /** The note on the failed job with the lowest number, if the caller may read it. */
    public Optional<String> firstFailure() {
        try (Stream<Path> jobs = Files.list(failed())) {
            Path note = jobs.min(
                            Comparator.comparing((Path job) -> job.toString().length())
                                    .thenComparing(job -> job))
                    .map(job -> job.resolve(FailureFiles.NOTE))
                    .filter(file -> Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS))
                    .orElseThrow(FileNotFoundException::new);
            try (InputStream in = Files.newInputStream(note)) {
                return Optional.of(
                        Text.printable(new String(in.readNBytes(2000), UTF_8)).strip());
            }
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** Whether the plan's file now differs from the copy that the sweep works from. */
    public boolean isBehind(Path original) throws IOException {
        try {
            return !TypedText.read(original, InputStream.nullInputStream(), PlanParser.MAX_BYTES)
                    .equals(Files.readString(snapshot()));
        } catch (Refusal gone) {
            return false;
        }
    }

    public Path unfit() {
        return path.resolve("unfit");
    }

    public Path driverLog() {
        return path.resolve("driver.log");
    }

    Path rootLog() {
        return path.resolve("root.log");
    }

    Path journal() {
        return path.resolve("journal");
    }

    Path scratch() {
        return path.resolve("scratch");
    }

    private Path values() {
        return path.resolve("values");
    }

    /** Deletes the tree recursively, if it exists. */
    static void delete(Path tree) throws IOException {
        if (Files.isDirectory(tree, LinkOption.NOFOLLOW_LINKS)) {
            PathUtils.deleteDirectory(tree);
        }
        Files.deleteIfExists(tree);
    }
}
