package org.scmt.daemon.light;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.sshd.server.Environment;
import org.apache.sshd.server.ExitCallback;
import org.apache.sshd.server.channel.ChannelDataReceiver;
import org.apache.sshd.server.channel.ChannelSession;
import org.apache.sshd.server.channel.ChannelSessionAware;
import org.apache.sshd.server.command.Command;

/** One channel's program, with no thread of its own. It reads requests as bootstrap/runner.sh does. */
final class Program implements Command, ChannelSessionAware, ChannelDataReceiver {
    private final Consumer<Program> begin;
    private final BiConsumer<Program, List<String>> serve;
    private final StringBuilder word = new StringBuilder();
    private final List<String> fields = new ArrayList<>();
    private Runnable afterArchive;
    private int toSkip;
    private Consumer<String> lineReader;
    private volatile boolean ended;
    private OutputStream out;
    private OutputStream err;
    private ExitCallback exit;

    Program(Consumer<Program> begin, BiConsumer<Program, List<String>> serve) {
        this.begin = begin;
        this.serve = serve;
    }

    /** Returns false once the channel is closed. */
    boolean say(String text) {
        return write(out, text);
    }

    boolean hasEnded() {
        return ended;
    }

    void complain(String text) {
        write(err, text);
    }

    void finish(String text) {
        say(text);
        exit.onExit(0);
    }

    /** From now on, the input is lines. */
    void readLines(Consumer<String> reader) {
        lineReader = reader;
    }

    void skipArchive(Runnable then) {
        afterArchive = then;
    }

    private static boolean write(OutputStream stream, String text) {
        try {
            stream.write(text.getBytes(UTF_8));
            stream.flush();
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    @Override
    public int data(ChannelSession channel, byte[] bytes, int start, int length) {
        int at = start;
        while (at < start + length) {
            int skipped = Math.min(toSkip, start + length - at);
            toSkip -= skipped;
            at += skipped;
            if (skipped == 0) {
                take((char) bytes[at++]);
            }
        }
        return length;
    }

    private void take(char next) {
        if (lineReader != null && next == '\n') {
            lineReader.accept(word.toString());
            word.setLength(0);
        } else if (afterArchive != null && next == '\n') {
            toSkip = Integer.parseInt(word.toString());
            word.setLength(0);
            if (toSkip == 0) {
                afterArchive.run();
                afterArchive = null;
            }
        } else if (next == 0) {
            fields.add(word.toString());
            word.setLength(0);
            // A command's line "none" is still in front of the next count.
            if (fields.size() > Integer.parseInt(fields.get(0).replace("none\n", ""))) {
                serve.accept(this, fields.subList(1, fields.size()));
                fields.clear();
            }
        } else {
            word.append(next);
        }
    }

    @Override
    public void setChannelSession(ChannelSession channel) {
        channel.setDataReceiver(this);
    }

    @Override
    public void start(ChannelSession channel, Environment environment) {
        begin.accept(this);
    }

    @Override
    public void setOutputStream(OutputStream stream) {
        out = stream;
    }

    @Override
    public void setErrorStream(OutputStream stream) {
        err = stream;
    }

    @Override
    public void setExitCallback(ExitCallback callback) {
        exit = callback;
    }

    @Override
    public void setInputStream(InputStream unused) {}

    @Override
    public void destroy(ChannelSession channel) {
        ended = true;
    }

    @Override
    public void close() {}
}
