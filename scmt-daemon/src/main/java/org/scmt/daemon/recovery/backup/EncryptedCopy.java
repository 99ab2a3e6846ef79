package org.scmt.daemon.recovery.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.scmt.api.base.AtomicFile;
import org.scmt.api.base.Layout;
import org.scmt.daemon.remote.shell.Duplex;
import org.scmt.daemon.remote.shell.Result;
import org.scmt.daemon.remote.shell.Scripts;

/**
 * An encrypted daily backup, ready to go to nodes. bootstrap/keep-copy.sh receives it there.
 *
 * @param missing what the backup lacks
 */
record EncryptedCopy(Layout layout, CopyKeys keys, String name, String sha256, List<String> missing) {
    /** The time, for sorting, and then the cluster, because a new cluster may reuse an old recovery key. */
    static final Pattern NAME = Pattern.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{6}Z-[0-9a-f]{8}");

    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HHmmss'Z'").withZone(ZoneOffset.UTC);
    private static final Duration ANSWER_LIMIT = Duration.ofSeconds(20);
    private static final long SLOWEST_BYTES_PER_SECOND = 500_000;
    private static final int MAX_ANSWER = 4096;

    static EncryptedCopy make(Backups backups, CopyKeys keys, String clusterId, Instant now) throws IOException {
        String name = TIME.format(now) + "-" + clusterId.substring(0, 8);
        Path file = fileIn(backups.layout());
        List<String> missing;
        try (AtomicFile atomic = new AtomicFile(Path.of(file + ".new"), file)) {
            try (OutputStream out = Files.newOutputStream(atomic.draft());
                    OutputStream plain = new Encryption(keys, name).encrypting(out)) {
                missing = backups.writeDaily(plain);
            }
            atomic.commit();
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            return new EncryptedCopy(backups.layout(), keys, name, DigestUtils.sha256Hex(bytes), missing);
        }
    }

    static String clusterOf(String name) {
        return name.substring(name.lastIndexOf('-') + 1);
    }

    private static Path fileIn(Layout layout) {
        return layout.data().resolve("copy-for-nodes");
    }

    /** Returns once the copy is on that node's disk. Otherwise an IOException gives the reason. */
    void giveTo(Duplex.Starter node) throws IOException {
        long size = Files.size(fileIn(layout));
        String keepCopy = Files.readString(layout.share().resolve("bootstrap/keep-copy.sh"));
        String data = layout.data().toString();
        List<String> command = Scripts.bash(
                keepCopy,
                data,
                keys.folder(),
                keys.reader(),
                name,
                Long.toString(size),
                sha256,
                missing.isEmpty() ? "complete" : "incomplete");
        Duration limit = ANSWER_LIMIT.plusSeconds(size / SLOWEST_BYTES_PER_SECOND);
        try (Duplex script = node.start(command, ANSWER_LIMIT)) {
            // A write to a node whose card hangs would wait for ever.
            CompletableFuture<Void> watch = CompletableFuture.runAsync(
                    script::close, CompletableFuture.delayedExecutor(limit.toSeconds(), TimeUnit.SECONDS));
            try {
                String answer = answer(script, limit);
                if (answer.equals("send")) {
                    send(script);
                    answer = answer(script, limit);
                }
                if (!answer.equals("kept")) {
                    throw new IOException(answer.isEmpty() ? "it does not answer" : answer);
                }
            } finally {
                watch.cancel(false);
            }
        }
    }

    private void send(Duplex script) throws IOException {
        try (InputStream bytes = Files.newInputStream(fileIn(layout))) {
            byte[] piece = new byte[Encryption.PIECE];
            for (int count = bytes.read(piece); count >= 0; count = bytes.read(piece)) {
                script.write(piece, count);
            }
        }
    }

    /** The script's next output line, or its last error line if it has ended. */
    private static String answer(Duplex script, Duration limit) throws IOException {
        StringBuilder said = new StringBuilder();
        StringBuilder complaints = new StringBuilder();
        try {
            while (said.indexOf("\n") < 0 && said.length() + complaints.length() < MAX_ANSWER) {
                Duplex.Piece piece = script.read(limit).orElseThrow(EOFException::new);
                (piece.stderr() ? complaints : said).append(new String(piece.bytes(), UTF_8));
            }
        } catch (EOFException e) {
            return new Result(1, complaints.toString()).lastLine();
        }
        return new Result(0, said.toString()).lastLine();
    }
}
