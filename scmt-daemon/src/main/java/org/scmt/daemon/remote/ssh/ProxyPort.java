package org.scmt.daemon.remote.ssh;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.ExecutorService;
import org.apache.sshd.common.util.io.IoUtils;
import org.scmt.daemon.base.common.Timers;

/** A loopback port that connects each connection to a program's input and output, like OpenSSH's ProxyCommand. */
public final class ProxyPort implements Closeable {
    private final ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Timers.elastic("proxy");
    private final List<String> command;

    public ProxyPort(List<String> command) throws IOException {
        this.command = command;
        threads.execute(this::serve);
    }

    public InetSocketAddress address() {
        return new InetSocketAddress(server.getInetAddress(), server.getLocalPort());
    }

    /** One connection at a time, so that another user of the master cannot start unlimited programs. */
    private void serve() {
        while (!server.isClosed()) {
            try (Socket socket = server.accept()) {
                Process process = new ProcessBuilder(command)
                        .redirectError(ProcessBuilder.Redirect.INHERIT)
                        .start();
                InputStream asked = socket.getInputStream();
                threads.execute(() -> pass(asked, process.getOutputStream(), process));
                pass(process.getInputStream(), socket.getOutputStream(), process);
            } catch (IOException e) {
                IoUtils.closeQuietly(server);
            }
        }
    }

    /** The end of either direction ends the program. */
    private static void pass(InputStream from, OutputStream to, Process process) {
        byte[] buffer = new byte[8192];
        try {
            for (int count = from.read(buffer); count >= 0; count = from.read(buffer)) {
                to.write(buffer, 0, count);
                to.flush();
            }
        } catch (IOException e) {
            // The SSH client sees its connection close, and reports that.
        } finally {
            process.descendants().forEach(ProcessHandle::destroy);
            process.destroy();
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
        threads.shutdown();
    }
}
