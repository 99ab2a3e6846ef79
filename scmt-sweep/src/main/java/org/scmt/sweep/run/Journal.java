package org.scmt.sweep.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.sweep.plan.Task;

/**
 * What has been finished, a line each: "JOB done|failed NODE MILLISECONDS", or the name of a task of root that
 * passed. It is only appended to, and a job's last line counts.
 */
final class Journal implements Closeable {
    private static final Pattern JOB = Pattern.compile("([1-9][0-9]{0,6}) (done|failed) (\\S+) ([0-9]{1,18})");

    record Entry(boolean passed, String node, long millis) {}

    private final FileOutputStream file;
    private final BitSet passed = new BitSet();
    private final @Nullable String[] nodes;
    private final long[] millis;
    private final Set<Task> tasks = EnumSet.noneOf(Task.class);

    Journal(Path path, int jobs) throws IOException {
        nodes = new String[jobs + 1];
        millis = new long[jobs + 1];
        dropTornLine(path);
        try (Stream<String> lines = Files.lines(path, ISO_8859_1)) {
            lines.forEach(this::replay);
        }
        file = new FileOutputStream(path.toFile(), true);
    }

    private static void dropTornLine(Path path) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            long end = file.length();
            for (; end > 0; end--) {
                file.seek(end - 1);
                if (file.read() == '\n') {
                    break;
                }
            }
            file.setLength(end);
        }
    }

    /** An invalid line is skipped, which only makes its job run again. */
    private void replay(String line) {
        Matcher fields = JOB.matcher(line);
        if (fields.matches() && Integer.parseInt(fields.group(1)) < nodes.length) {
            note(
                    Integer.parseInt(fields.group(1)),
                    new Entry(
                            fields.group(2).equals("done"), fields.group(3).intern(), Long.parseLong(fields.group(4))));
        } else {
            Stream.of(Task.values())
                    .filter(task -> task.toString().equals(line))
                    .forEach(tasks::add);
        }
    }

    private void note(int job, Entry entry) {
        passed.set(job, entry.passed());
        nodes[job] = entry.node();
        millis[job] = entry.millis();
        tasks.remove(Task.ROOTFINISH);
    }

    synchronized void add(int job, Entry entry) throws IOException {
        append(job + (entry.passed() ? " done " : " failed ") + entry.node() + " " + entry.millis());
        note(job, entry);
    }

    synchronized void add(Task task) throws IOException {
        append(task.toString());
        tasks.add(task);
    }

    private void append(String line) throws IOException {
        file.write((line + "\n").getBytes(ISO_8859_1));
    }

    /** A job that ends after rootfinish makes rootfinish pending again. */
    synchronized boolean hasPassed(Task task) {
        return tasks.contains(task);
    }

    synchronized BitSet passedJobs() {
        return (BitSet) passed.clone();
    }

    synchronized Optional<Entry> entryOf(int job) {
        return Optional.ofNullable(nodes[job]).map(node -> new Entry(passed.get(job), node, millis[job]));
    }

    @Override
    public synchronized void close() throws IOException {
        try (file) {
            file.getFD().sync();
        }
    }
}
