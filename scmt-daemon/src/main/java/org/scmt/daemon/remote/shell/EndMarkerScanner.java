package org.scmt.daemon.remote.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.OptionalInt;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** Finds the marker and the exit status that end a command's stream, even if they are split across reads. */
final class EndMarkerScanner {
    private static final int DIGITS = 3;

    private final byte[] mark;
    private byte[] held = new byte[0];
    private OptionalInt exit = OptionalInt.empty();

    EndMarkerScanner(String mark) {
        this.mark = ("\0" + mark).getBytes(UTF_8);
    }

    /** Returns the bytes that are certainly output. Trailing bytes that may start the marker are buffered. */
    byte[] strip(byte[] piece) {
        byte[] all = held.length == 0 ? piece : ArrayUtils.addAll(held, piece);
        int start = Math.max(0, all.length - mark.length - DIGITS);
        while (start < all.length && !mayBeTrailer(all, start)) {
            start++;
        }
        held = Arrays.copyOfRange(all, start, all.length);
        if (held.length == mark.length + DIGITS) {
            exit = OptionalInt.of(NumberUtils.toInt(new String(held, mark.length, DIGITS, UTF_8), 255));
        }
        return start == all.length ? all : Arrays.copyOf(all, start);
    }

    private boolean mayBeTrailer(byte[] bytes, int start) {
        int length = Math.min(mark.length, bytes.length - start);
        return Arrays.equals(bytes, start, start + length, mark, 0, length);
    }

    /** Returns the exit status, once the stream has ended. */
    OptionalInt exit() {
        return exit;
    }
}
