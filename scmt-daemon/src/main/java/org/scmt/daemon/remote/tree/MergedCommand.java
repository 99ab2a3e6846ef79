package org.scmt.daemon.remote.tree;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.scmt.daemon.remote.shell.Duplex;
import org.scmt.daemon.remote.shell.RunningCommand;

/** The daemon's end of bootstrap/merge-output.sh, for one command on one node. */
public final class MergedCommand {
    private static final Pattern HEADER = Pattern.compile("([0-9a-f]{64}) ([0-9]{1,3})");
    private static final int MAX_HEADER = 80;

    private final RunningCommand command;
    private final OutputMerge merge;
    private @Nullable String header = "";

    MergedCommand(RunningCommand command, OutputMerge merge) {
        this.command = command;
        this.merge = merge;
    }

    public RunningCommand command() {
        return command;
    }

    /** As {@link RunningCommand#read}, with the output in the place of its checksum. */
    public Optional<Duplex.Piece> read(Duration waitLimit) throws IOException {
        Optional<Duplex.Piece> piece = command.read(waitLimit);
        if (header == null || piece.isEmpty() || piece.get().stderr()) {
            return piece;
        }
        String[] parts = (header + new String(piece.get().bytes(), ISO_8859_1)).split("\n", 2);
        if (parts[0].length() > MAX_HEADER) {
            throw new IOException("its answer is not valid");
        }
        if (parts.length == 1) {
            header = parts[0];
            return Optional.empty();
        }
        header = null;
        Matcher merged = HEADER.matcher(parts[0]);
        Optional<byte[]> output = Optional.of(parts[1].getBytes(ISO_8859_1));
        if (merged.matches()) {
            output = merge.await(merged.group(1), Integer.parseInt(merged.group(2)));
            command.tellFilter(output.isPresent() ? "have" : "send");
        }
        return output.filter(bytes -> bytes.length > 0).map(bytes -> new Duplex.Piece(false, bytes));
    }
}
