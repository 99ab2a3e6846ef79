package org.scmt.daemon.remote.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.apache.sshd.client.channel.ChannelExec;
import org.apache.sshd.client.channel.ClientChannelEvent;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.util.buffer.Buffer;
import org.scmt.api.base.ShellWords;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.remote.shell.Duplex;
import org.scmt.daemon.remote.shell.Launcher;
import org.scmt.daemon.remote.shell.Result;

/** One logged-in connection. Commands get no terminal, so no first-login wizard starts. */
public final class Session implements Closeable {
    private static final Duration OPEN_LIMIT = Duration.ofSeconds(60);
    private static final String KEEPALIVE = "keepalive@openssh.com";

    private final ClientSession session;
    private final AtomicBoolean heard = new AtomicBoolean();
    private final AtomicBoolean pinging = new AtomicBoolean();

    Session(ClientSession session) {
        this.session = session;
    }

    /** Runs a short command. Secrets go in the input, which no other process sees. */
    public Result run(List<String> command, String input, Duration limit) throws IOException {
        ChannelExec channel = session.createExecChannel(ShellWords.quote(command));
        Head output = new Head();
        Head errors = new Head();
        channel.setOut(output);
        channel.setErr(errors);
        try {
            channel.open().verify(Math.min(limit.toMillis(), OPEN_LIMIT.toMillis()));
            try (OutputStream in = channel.getInvertedIn()) {
                in.write(input.getBytes(UTF_8));
            } catch (IOException e) {
                // The command exited without reading its input. Its exit status shows why.
            }
            channel.waitFor(EnumSet.of(ClientChannelEvent.CLOSED), limit);
            Integer exit = channel.getExitStatus();
            if (exit == null) {
                throw new IOException("the command did not finish");
            }
            return new Result(exit, Text.printable(output.text() + "\n" + errors.text()));
        } finally {
            // Closed gracefully, or sshd would still count the channel towards its limit of ten.
            channel.close(false);
        }
    }

    /** Logs in on a terminal, and answers that many prompts, each a line that ends in a colon. */
    public void answerPrompts(UnaryOperator<String> answers, int most, Duration limit) throws IOException {
        ChannelExec channel = session.createExecChannel("true");
        Head output = new Head();
        channel.setUsePty(true);
        channel.setOut(output);
        channel.setErr(output);
        Deadline deadline = Deadline.after(limit);
        try {
            channel.open().verify(limit);
            int given = 0;
            while (!deadline.hasPassed()
                    && !channel.waitFor(EnumSet.of(ClientChannelEvent.CLOSED), 100)
                            .contains(ClientChannelEvent.CLOSED)) {
                String said = output.text().stripTrailing();
                if (said.endsWith(":")) {
                    if (given++ == most) {
                        return;
                    }
                    output.reset();
                    channel.getInvertedIn()
                            .write((answers.apply(said.substring(said.lastIndexOf('\n') + 1)) + "\n").getBytes(UTF_8));
                    channel.getInvertedIn().flush();
                }
            }
        } finally {
            channel.close(true);
        }
    }

    /** Starts a command with pipes to its input and output. Its standard error is dropped. */
    public Launcher.Pipes start(List<String> command) throws IOException {
        ChannelExec channel = session.createExecChannel(ShellWords.quote(command));
        channel.setErr(OutputStream.nullOutputStream());
        channel.open().verify(OPEN_LIMIT);
        // A graceful close tells sshd, which allows only ten channels.
        return new Launcher.Pipes(channel.getInvertedIn(), channel.getInvertedOut(), () -> {
            channel.close(false);
            channel.getInvertedOut().close();
        });
    }

    Duplex talkTo(List<String> command, Duration limit, Runnable whenClosed) throws IOException {
        return new SshDuplex(session, command, limit, () -> heard.set(true), whenClosed);
    }

    /** Whether a program has sent output, or sshd has answered a ping, since the last call. */
    public boolean wasHeard() {
        return heard.getAndSet(false);
    }

    /** Sends an SSH keep-alive, which starts no process on the board. Never blocks, and sends one at a time. */
    public void ping() {
        if (!pinging.getAndSet(true)) {
            Buffer request = session.createBuffer(SshConstants.SSH_MSG_GLOBAL_REQUEST);
            request.putString(KEEPALIVE);
            request.putBoolean(true);
            try {
                session.request(request, KEEPALIVE, (reply, body) -> {
                    heard.set(true);
                    pinging.set(false);
                });
            } catch (IOException e) {
                close();
            }
        }
    }

    public boolean isOpen() {
        return session.isOpen();
    }

    @Override
    public void close() {
        session.close(true);
    }

    /** Keeps only the start of a stream, however much a board sends. */
    private static final class Head extends ByteArrayOutputStream {
        private static final int MAX_BYTES = 64 * 1024;

        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
            super.write(bytes, offset, Math.min(length, MAX_BYTES - size()));
        }

        String text() {
            return toString(UTF_8);
        }
    }
}
