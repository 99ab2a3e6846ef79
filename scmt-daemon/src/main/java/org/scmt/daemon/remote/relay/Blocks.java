package org.scmt.daemon.remote.relay;

import java.io.IOException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.codec.digest.DigestUtils;

/** Cuts the data into blocks with checksums. No block is kept in memory. */
final class Blocks {
    private static final int PIECE_BYTES = 32 * 1024;
    private static final int SMALLEST = 128 * 1024;
    private static final int LARGEST = 2 * 1024 * 1024;

    private final InputSpool source;
    private final int size;
    private final List<Block> known = new CopyOnWriteArrayList<>();

    interface Sink {
        void write(byte[] bytes, int length) throws IOException;
    }

    record Block(long start, int size, String sha256) {}

    Blocks(InputSpool source, int size) {
        this.source = source;
        this.size = size;
    }

    /** Each node delays the data by one block, and starts a few processes for each. This keeps both costs small. */
    static int sizeFor(long bytes, int nodes) {
        return (int) Math.max(SMALLEST, Math.min(LARGEST, bytes / (6L * nodes)));
    }

    /** Empty after the last block. Each caller asks in order. */
    Optional<Block> get(int index) throws IOException {
        // No lock here, because the first node may hold it while it waits for more data.
        if (index >= known.size()) {
            measure(index);
        }
        return Optional.of(known.get(index)).filter(block -> block.size() > 0);
    }

    /** Whether the data is known to hold that block in full. */
    boolean isAtHand(int index) {
        return source.size() >= (index + 1L) * size;
    }

    private synchronized void measure(int index) throws IOException {
        if (index == known.size()) {
            long start = index == 0
                    ? 0
                    : known.get(index - 1).start() + known.get(index - 1).size();
            MessageDigest sha256 = DigestUtils.getSha256Digest();
            int length = read(start, size, (bytes, count) -> sha256.update(bytes, 0, count));
            known.add(new Block(start, length, HexFormat.of().formatHex(sha256.digest())));
        }
    }

    void send(Block block, Sink sink) throws IOException {
        read(block.start(), block.size(), sink);
    }

    private int read(long start, int most, Sink sink) throws IOException {
        byte[] piece = new byte[PIECE_BYTES];
        int done = 0;
        while (done < most) {
            int count = Math.min(most - done, source.readAt(start + done, piece));
            if (count == 0) {
                break;
            }
            sink.write(piece, count);
            done += count;
        }
        return done;
    }
}
