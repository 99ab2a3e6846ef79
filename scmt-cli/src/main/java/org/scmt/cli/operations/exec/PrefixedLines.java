package org.scmt.cli.operations.exec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.scmt.api.base.Text;
import org.scmt.api.operations.RunItem;
import org.scmt.cli.base.output.Colour;
import org.scmt.cli.base.output.Screen;

/** Prints each line as soon as it is complete, prefixed with its node's name. */
public final class PrefixedLines implements RemoteRun.Listener {
    /** A longer line is split, so that output without line ends does not fill memory. */
    private static final int MAX_LINE = 256 * 1024;

    private final Screen screen;
    private final boolean labelled;
    private final Map<String, ByteArrayOutputStream> unfinishedOut = new HashMap<>();
    private final Map<String, ByteArrayOutputStream> unfinishedErr = new HashMap<>();

    public PrefixedLines(Screen screen, boolean labelled) {
        this.screen = screen;
        this.labelled = labelled;
    }

    @Override
    public void output(String node, boolean stderr, byte[] bytes) throws IOException {
        ByteArrayOutputStream held =
                (stderr ? unfinishedErr : unfinishedOut).computeIfAbsent(node, first -> new ByteArrayOutputStream());
        int whole = bytes.length;
        while (whole > 0 && bytes[whole - 1] != '\n') {
            whole--;
        }
        if (whole > 0 || held.size() >= MAX_LINE) {
            byte[] lines = Arrays.copyOf(held.toByteArray(), held.size() + whole);
            System.arraycopy(bytes, 0, lines, held.size(), whole);
            print(node, stderr, lines);
            held.reset();
        }
        held.write(bytes, whole, bytes.length - whole);
    }

    @Override
    public RunItem.Ended ended(RunItem.Ended ended) throws IOException {
        for (boolean stderr : new boolean[] {false, true}) {
            ByteArrayOutputStream held = (stderr ? unfinishedErr : unfinishedOut).remove(ended.node());
            if (held != null && held.size() > 0) {
                print(ended.node(), stderr, held.toByteArray());
            }
        }
        return ended;
    }

    /** A pipe gets the raw bytes. For a terminal, control characters are filtered out. */
    private void print(String node, boolean stderr, byte[] raw) throws IOException {
        byte[] lines = screen.isTerminal(stderr)
                ? Text.printable(new String(raw, UTF_8)).getBytes(UTF_8)
                : raw;
        OutputStream stream = screen.bytes(stderr);
        if (!labelled) {
            stream.write(lines);
            return;
        }
        byte[] label = ((stderr ? screen.paintErr(Colour.BAD, node) : screen.paintOut(Colour.NAME, node)) + ": ")
                .getBytes(UTF_8);
        ByteArrayOutputStream page = new ByteArrayOutputStream(2 * lines.length);
        for (int start = 0, end = 0; start < lines.length; start = ++end) {
            while (end < lines.length && lines[end] != '\n') {
                end++;
            }
            page.writeBytes(label);
            page.write(lines, start, end - start);
            page.write('\n');
        }
        page.writeTo(stream);
    }
}
