package org.scmt.daemon.monitoring.sampling;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.monitoring.metrics.MetricCalculator;
import org.scmt.daemon.monitoring.metrics.Reading;
import org.scmt.daemon.remote.shell.Duplex;
import org.scmt.daemon.remote.shell.LineSplitter;

/** Reads the output of bootstrap/sampler.sh on one host. It has no thread of its own, and is polled. */
final class Sampler implements AutoCloseable {
    private static final int MAX_LINE = 32 * 1024;
    /** A host that sends too much only fills its own SSH window, and delays no other host. */
    private static final int MAX_PIECES_A_TURN = 64;

    private static final Duration FRESH = Duration.ofSeconds(20);
    private static final Duration START_LIMIT = Duration.ofSeconds(30);

    private final Duplex program;
    private final Consumer<String> probed;
    private final MetricCalculator calculator = new MetricCalculator();
    private final LineSplitter lines = new LineSplitter(MAX_LINE);
    private volatile @Nullable Timed latest;

    private record Timed(Reading reading, Deadline stale) {}

    /** A metric script of the core or of a plugin. */
    record Script(Duration limit, String text) {}

    Sampler(Duplex.Starter starter, List<String> command, List<Script> scripts, Consumer<String> probed)
            throws IOException {
        this.program = starter.start(command, START_LIMIT);
        this.probed = probed;
        try {
            program.write(scripts.size() + "\0"
                    + scripts.stream()
                            .map(script -> script.limit().toSeconds() + "\0" + script.text() + "\0")
                            .collect(joining()));
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    /** Reads the available output without blocking. */
    void drain() throws IOException {
        for (int turn = 0; turn < MAX_PIECES_A_TURN; turn++) {
            Duplex.Piece piece = program.read(Duration.ZERO).orElse(null);
            if (piece == null) {
                return;
            }
            lines.add(piece).stream()
                    .map(line -> line.split("\t", 2))
                    .filter(parts -> parts.length == 2)
                    .forEach(parts -> hear(parts[0], parts[1]));
        }
    }

    void hear(String kind, String text) {
        if (kind.equals("probe")) {
            probed.accept(Text.printable(text));
        }
        calculator.hear(kind, text).ifPresent(reading -> latest = new Timed(reading, Deadline.after(FRESH)));
    }

    Optional<Reading> reading() {
        return Optional.ofNullable(latest)
                .filter(timed -> !timed.stale().hasPassed())
                .map(Timed::reading);
    }

    @Override
    public void close() {
        program.close();
    }
}
