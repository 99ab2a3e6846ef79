package org.scmt.sweep.run;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.scmt.api.base.FileNames;
import org.scmt.sweep.plan.Glob;

/** Copies from root to the node, as cp -RL would. */
record Upload(Worker worker, Path directory) {
    private static final int PIECE = 32 << 10;

    void copy(Source source, String destination) throws StepFailed, IOException {
        List<String> paths = source.isPattern() ? Glob.matches(directory, source.text()) : List.of(source.text());
        if (paths.isEmpty() || !Files.exists(directory.resolve(paths.get(0)))) {
            throw new StepFailed("root has no " + source.text() + ", or you may not see it");
        }
        worker.tell("expect", destination, Integer.toString(paths.size()));
        try {
            for (String path : paths) {
                Path top = directory.resolve(path);
                String name = Objects.toString(top.getFileName(), ".");
                sendTree(top, name.equals("..") ? "." : name);
            }
        } catch (UncheckedIOException e) {
            throw StepFailed.onRoot(requireNonNull(e.getCause()));
        }
        worker.ask("stored");
    }

    private void sendTree(Path top, String name) throws IOException {
        try (Stream<Path> tree = Files.walk(top, FileVisitOption.FOLLOW_LINKS)) {
            for (Iterator<Path> paths = tree.iterator(); paths.hasNext(); ) {
                Path path = paths.next();
                String rest = FileNames.asText(path).substring(top.toString().length());
                int mode = (Integer) Files.getAttribute(path, "unix:mode") & 0777;
                if (Files.isDirectory(path)) {
                    worker.tell("folder", name, rest, Integer.toOctalString(mode | 0700));
                } else if (Files.isRegularFile(path)) {
                    sendFile(path, name, rest, mode);
                } else {
                    throw new IOException(path + " is neither a file nor a directory");
                }
            }
        }
    }

    private void sendFile(Path path, String name, String rest, int mode) throws IOException {
        try (SeekableByteChannel file = Files.newByteChannel(path)) {
            long left = file.size();
            ByteBuffer piece = ByteBuffer.allocate(PIECE);
            worker.tell("file", name, rest, Integer.toOctalString(mode), Long.toString(left));
            try {
                for (; left > 0; left -= piece.position()) {
                    if (file.read(piece.clear().limit((int) Math.min(left, PIECE))) < 0) {
                        throw new IOException(path + " shrank while it was copied");
                    }
                    worker.connection().write(piece.array(), piece.position());
                }
            } finally {
                // Pad the data, because the worker expects the announced number of bytes.
                for (; left > 0; left -= PIECE) {
                    worker.connection().write(piece.array(), (int) Math.min(left, PIECE));
                }
            }
        }
    }
}
