package org.scmt.cli.operations.exec;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.scmt.api.operations.ExecCalls;
import org.scmt.cli.base.connection.Connection;

/** Sends each write to a run as its standard input. */
final class Upload extends OutputStream {
    static final int MAX_PIECE = 256 * 1024;
    /** The daemon closes a connection that is idle for a minute, and input may pause for longer. */
    private static final long FRESH_NANOS = 30_000_000_000L;

    private final Connection connection;
    private final String run;
    private long lastUse = System.nanoTime();

    Upload(Connection connection, String run) {
        this.connection = connection;
        this.run = run;
    }

    @Override
    public void write(int one) throws IOException {
        write(new byte[] {(byte) one}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; done += MAX_PIECE) {
            send(Arrays.copyOfRange(bytes, offset + done, offset + Math.min(length, done + MAX_PIECE)), false);
        }
    }

    void end() throws IOException {
        send(new byte[0], true);
    }

    private void send(byte[] bytes, boolean last) throws IOException {
        if (System.nanoTime() - lastUse > FRESH_NANOS) {
            connection.close();
        }
        connection.callWithBytes(ExecCalls.INPUT, new ExecCalls.Input(run, "", last), bytes, (nothing, noBytes) -> {});
        lastUse = System.nanoTime();
    }
}
