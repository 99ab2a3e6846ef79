package org.scmt.cli.operations.exec;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.scmt.api.base.Sizes;
import org.scmt.api.base.Text;
import org.scmt.api.operations.RunItem;
import org.scmt.cli.base.output.Screen;

/** Shows the progress of a copy or a fetch, and prints the nodes' errors. */
public sealed class Transfer implements RemoteRun.Listener permits Fetch {
    private static final long REDRAW_NANOS = 100_000_000L;
    /** In a log, a line now and then is enough. */
    private static final long LOG_NANOS = 5_000_000_000L;

    private final Screen screen;
    private final PrefixedLines errors;
    private final long bytesForEach;
    private final Map<String, Long> moved = new HashMap<>();
    private int nodes;
    private int done;
    private long lastShown = System.nanoTime();

    /** With a size of 0, no percentage is shown. */
    public Transfer(Screen screen, long bytesForEach) {
        this.screen = screen;
        this.errors = new PrefixedLines(screen, true);
        this.bytesForEach = bytesForEach;
    }

    @Override
    public void begun(List<String> names) {
        nodes = names.size();
    }

    @Override
    public void output(String node, boolean stderr, byte[] bytes) throws IOException {
        if (stderr) {
            erase();
            errors.output(node, true, bytes);
        } else {
            fed(node, moved.getOrDefault(node, 0L) + bytes.length);
        }
    }

    @Override
    public void fed(String node, long bytes) {
        moved.put(node, bytesForEach == 0 ? bytes : Math.min(bytes, bytesForEach));
        if (System.nanoTime() - lastShown > (screen.live() ? REDRAW_NANOS : LOG_NANOS)) {
            lastShown = System.nanoTime();
            long sum = moved.values().stream().mapToLong(Long::longValue).sum();
            String line = (bytesForEach == 0 ? "" : 100 * sum / (bytesForEach * nodes) + "%, ") + Sizes.of((double) sum)
                    + ", " + done + " of " + Text.count(nodes, "node") + " done";
            screen.err().print(screen.live() ? "\r\033[K" + line : line + "\n");
            screen.err().flush();
        }
    }

    @Override
    public RunItem.Ended ended(RunItem.Ended ended) throws IOException {
        done++;
        if (!ended.passed()) {
            erase();
        }
        errors.ended(ended);
        fed(ended.node(), Math.max(bytesForEach, moved.getOrDefault(ended.node(), 0L)));
        return ended;
    }

    private void erase() {
        screen.err().print(screen.live() ? "\r\033[K" : "");
    }

    @Override
    public void close() throws IOException {
        erase();
        screen.flush();
    }
}
