package org.scmt.sweep.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;

/** Values in UTF-8, each ended by NUL. A million of them as strings would fill a board's memory. */
public final class PackedValues implements Values {
    private final ByteBuffer bytes;
    private final int[] ends;

    public PackedValues(ByteBuffer bytes) {
        this.bytes = bytes;
        this.ends = IntStream.range(0, bytes.limit())
                .filter(at -> bytes.get(at) == 0)
                .toArray();
    }

    @Override
    public BigInteger count() {
        return BigInteger.valueOf(ends.length);
    }

    @Override
    public String get(int index) {
        int start = index == 0 ? 0 : ends[index - 1] + 1;
        byte[] value = new byte[ends[index] - start];
        bytes.get(start, value);
        return new String(value, UTF_8);
    }
}
