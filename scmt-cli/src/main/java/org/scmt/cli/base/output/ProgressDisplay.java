package org.scmt.cli.base.output;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.scmt.api.master.Progress;

/** Shows a line for each host with work: redrawn on a terminal, logged elsewhere. Failures are printed at the end. */
public final class ProgressDisplay implements AutoCloseable {
    private static final int MAX_LIVE_ROWS = 18;
    private static final int BAR = 20;

    private final Screen screen;
    private final Map<String, Progress> hosts = new LinkedHashMap<>();
    private int drawnRows;

    public ProgressDisplay(Screen screen) {
        this.screen = screen;
    }

    public void update(Progress progress) {
        if (progress.state() == Progress.State.GONE) {
            hosts.remove(progress.host());
        } else if (progress.state() == Progress.State.DONE && !hosts.containsKey(progress.host())) {
            return;
        } else {
            Progress before = hosts.put(progress.host(), progress);
            boolean news = before == null || !status(before).equals(status(progress));
            if (!screen.live() && news && !(progress.state() == Progress.State.WORKING && progress.doing() == null)) {
                screen.tell(progress.host() + ": " + status(progress));
            }
        }
        if (screen.live()) {
            redraw();
        }
    }

    public boolean anyFailed() {
        return hosts.values().stream().anyMatch(host -> !host.failures().isEmpty());
    }

    private void redraw() {
        List<Progress> shown = new ArrayList<>(hosts.values());
        List<String> rows = new ArrayList<>();
        if (shown.size() > MAX_LIVE_ROWS) {
            shown.removeIf(host -> host.state() == Progress.State.DONE);
            rows.add((hosts.size() - shown.size()) + " of " + hosts.size() + " hosts are done.");
        }
        int width = shown.stream().mapToInt(host -> host.host().length()).max().orElse(0);
        shown.stream().limit(MAX_LIVE_ROWS).forEach(host -> rows.add(row(host, width)));

        // Wrapping is off while drawing, so that a long row still takes one line.
        StringBuilder frame = new StringBuilder(drawnRows > 0 ? "\033[" + drawnRows + "A" : "").append("\033[?7l");
        rows.forEach(row -> frame.append("\033[K").append(row).append('\n'));
        screen.err().print(frame.append("\033[?7h\033[J"));
        screen.err().flush();
        drawnRows = rows.size();
    }

    private String row(Progress host, int width) {
        int filled = host.state() == Progress.State.DONE ? BAR : BAR * host.done() / Math.max(1, host.total());
        return host.host() + " ".repeat(width - host.host().length()) + "  ["
                + screen.paintErr(host.failures().isEmpty() ? Colour.GOOD : Colour.BAD, "#".repeat(filled))
                + ".".repeat(BAR - filled) + "]  " + status(host);
    }

    private static String status(Progress host) {
        return Objects.requireNonNullElse(host.doing(), host.state().toString());
    }

    @Override
    public void close() {
        HostGrouping<Progress.Failure> failures = new HostGrouping<>();
        hosts.values().forEach(host -> host.failures().forEach(failure -> failures.add(host.host(), failure)));
        failures.forEach((names, failure) -> {
            screen.tell("\n" + screen.paintErr(Colour.BAD, names) + ": " + failure.message());
            failure.lastLines().forEach(line -> screen.tell("  | " + line));
        });
    }
}
