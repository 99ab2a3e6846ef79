package org.scmt.daemon.remote.shell;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;

/** Cuts a program's standard output into lines. It drops the start of a line that grows past a limit. */
public final class LineSplitter {
    private final int longest;
    private String unfinished = "";

    public LineSplitter(int longest) {
        this.longest = longest;
    }

    /** Returns the lines that this piece completes. */
    public List<String> add(Duplex.Piece piece) {
        if (piece.stderr()) {
            return List.of();
        }
        String text = unfinished + new String(piece.bytes(), ISO_8859_1);
        int end = text.lastIndexOf('\n') + 1;
        unfinished = text.length() - end > longest ? "" : text.substring(end);
        return text.substring(0, end).lines().toList();
    }
}
