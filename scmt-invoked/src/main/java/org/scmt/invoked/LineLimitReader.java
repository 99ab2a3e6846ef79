package org.scmt.invoked;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Fails once a line has grown past a limit, so that its reader never holds more. Only for reading in blocks. */
final class LineLimitReader extends FilterInputStream {
    private final int longest;
    private long length;
    private long total;

    LineLimitReader(InputStream in, int longest) {
        super(in);
        this.longest = longest;
    }

    @Override
    public int read(byte[] bytes, int offset, int room) throws IOException {
        int count = in.read(bytes, offset, room);
        total += count;
        int last = count - 1;
        while (last >= 0 && bytes[offset + last] != '\n') {
            last--;
        }
        length = last < 0 ? length + count : count - 1 - last;
        if (length > longest) {
            throw new IOException("it sent a line that is too long");
        }
        return count;
    }

    long total() {
        return total;
    }
}
