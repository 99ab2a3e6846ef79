package org.scmt.cli.operations.exec;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.operations.ExecCalls;
import org.scmt.api.operations.RunItem;
import org.scmt.cli.base.connection.Connection;
import org.scmt.cli.base.connection.NoDaemon;
import org.scmt.cli.base.output.Colour;
import org.scmt.cli.base.output.HostGrouping;
import org.scmt.cli.base.output.Screen;
import org.scmt.invoked.Action;
import org.scmt.invoked.Refusal;

/** Follows a run to its end, while a second connection sends its input. */
public final class RemoteRun {
    private final Connection connection;
    private final Screen screen;
    private final List<RunItem.Ended> endings = new ArrayList<>();
    private volatile @Nullable Exception inputFault;

    /** Handles the nodes' output. */
    public interface Listener extends Closeable {
        default void begun(List<String> nodes) {}

        void output(String node, boolean stderr, byte[] bytes) throws IOException;

        default void fed(String node, long bytes) {}

        /** Returns the final result, which becomes a failure if the output could not be used. */
        RunItem.Ended ended(RunItem.Ended ended) throws IOException;

        /** Once every node has ended. */
        default void finish() throws IOException {}

        @Override
        default void close() throws IOException {}
    }

    /** Writes the standard input for every node. */
    public interface Source {
        void writeTo(OutputStream input) throws IOException;
    }

    public RemoteRun(Connection connection, Screen screen) {
        this.connection = connection;
        this.screen = screen;
    }

    /** Names the nodes that failed, and returns whether none did. The source is used if the request has input. */
    public boolean perform(
            Action<ExecCalls.Run, RunItem> action, ExecCalls.Run request, Source source, Listener listener)
            throws IOException {
        try (listener) {
            connection.callWithBytes(action, request, new byte[0], (item, bytes) -> {
                try {
                    hear(item, bytes, request.input() ? source : null, listener);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            listener.finish();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (NoDaemon e) {
            throw inputFault == null
                    ? e
                    : Refusal.failed("Stopped, since the input cannot be read: " + inputFault.getMessage());
        }
        HostGrouping<String> failures = new HostGrouping<>();
        for (RunItem.Ended ended : endings) {
            if (!ended.passed()) {
                failures.add(ended.node(), ended.error() != null ? ended.error() : "Exit status " + ended.exit() + ".");
            }
        }
        failures.forEach((nodes, why) -> screen.tell("scmt: " + screen.paintErr(Colour.BAD, nodes) + ": " + why));
        return failures.size() == 0;
    }

    public List<String> passed() {
        return endings.stream()
                .filter(RunItem.Ended::passed)
                .map(RunItem.Ended::node)
                .toList();
    }

    private void hear(RunItem item, byte[] bytes, @Nullable Source source, Listener listener) throws IOException {
        RunItem.Begun begun = item.begun();
        if (begun != null) {
            if (!begun.skipped().isEmpty()) {
                screen.tell("scmt: Skipped because down, drained or not set up: " + NodeSets.fold(begun.skipped())
                        + ". -a takes all nodes.");
            }
            listener.begun(begun.nodes());
            if (source != null) {
                new Thread(() -> feed(begun.run(), source)).start();
            }
        } else if (item.output() != null) {
            listener.output(item.output().node(), item.output().stderr(), bytes);
        } else if (item.fed() != null) {
            listener.fed(item.fed().node(), item.fed().bytes());
        } else if (item.ended() != null) {
            endings.add(listener.ended(item.ended()));
        }
    }

    private void feed(String run, Source source) {
        try (Connection second = connection.another()) {
            Upload upload = new Upload(second, run);
            source.writeTo(upload);
            upload.end();
        } catch (Refusal | NoDaemon e) {
            // The run has ended, and the first connection gets the reason.
        } catch (IOException e) {
            // Disconnecting stops the nodes, which must not mistake partial input for complete input.
            inputFault = e;
            IOUtils.closeQuietly(connection);
        }
    }
}
