package org.scmt.invoked;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** Reads lines, and the bytes that are attached to some. It refuses either past a limit, and so never holds more. */
final class ReplyReader {
    private final InputStream in;
    private final int longest;
    private final byte[] buffer = new byte[16 * 1024];
    private int start;
    private int end;
    private long total;

    ReplyReader(InputStream in, int longest) {
        this.in = in;
        this.longest = longest;
    }

    String line() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        while (true) {
            int stop = start;
            while (stop < end && buffer[stop] != '\n') {
                stop++;
            }
            line.write(buffer, start, stop - start);
            checkLength(line.size());
            if (stop < end) {
                start = stop + 1;
                total += line.size() + 1;
                return line.toString(UTF_8);
            }
            start = 0;
            end = in.read(buffer);
            if (end < 0) {
                throw cutOff();
            }
        }
    }

    byte[] bytes(int count) throws IOException {
        checkLength(count);
        byte[] bytes = new byte[count];
        int buffered = Math.min(count, end - start);
        System.arraycopy(buffer, start, bytes, 0, buffered);
        start += buffered;
        if (buffered + in.readNBytes(bytes, buffered, count - buffered) < count) {
            throw cutOff();
        }
        total += count;
        return bytes;
    }

    private void checkLength(int length) throws IOException {
        if (length < 0 || length > longest) {
            throw new IOException("it sent a line that is too long");
        }
    }

    private static EOFException cutOff() {
        return new EOFException("the connection closed before the answer was complete");
    }

    long total() {
        return total;
    }
}
