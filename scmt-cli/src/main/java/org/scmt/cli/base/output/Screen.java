package org.scmt.cli.base.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.Optional;
import java.util.Set;
import org.scmt.api.base.Note;

/** The standard streams. Results go to out. Progress and errors go to err. */
public final class Screen {
    private final InputStream in;
    private final WatchedStream outBytes;
    private final WatchedStream errBytes;
    private final PrintWriter out;
    private final PrintWriter err;
    private final Set<Trait> traits;

    /** What the launcher script has detected, because Java 17 cannot. */
    public enum Trait {
        /** Standard input is a pipe or a file. */
        PIPED_IN,
        TERMINAL_OUT,
        TERMINAL_ERR,
        /** Colour is allowed on each stream that is a terminal. */
        COLOUR
    }

    public Screen(InputStream in, OutputStream out, OutputStream err, Set<Trait> traits) {
        this.in = in;
        this.outBytes = new WatchedStream(out);
        this.errBytes = new WatchedStream(err);
        this.out = new PrintWriter(outBytes, false, UTF_8);
        this.err = new PrintWriter(errBytes, false, UTF_8);
        this.traits = traits;
    }

    public InputStream in() {
        return in;
    }

    public PrintWriter out() {
        return out;
    }

    public PrintWriter err() {
        return err;
    }

    /** For output from other programs, which may be binary. */
    public OutputStream bytes(boolean ofErr) {
        flush();
        return ofErr ? errBytes : outBytes;
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    public boolean isTerminal(boolean ofErr) {
        return is(ofErr ? Trait.TERMINAL_ERR : Trait.TERMINAL_OUT);
    }

    /** Whether err can be redrawn. */
    public boolean live() {
        return isTerminal(true);
    }

    public String paintOut(Colour colour, String text) {
        return paint(false, colour, text);
    }

    public String paintErr(Colour colour, String text) {
        return paint(true, colour, text);
    }

    private String paint(boolean ofErr, Colour colour, String text) {
        return is(Trait.COLOUR) && isTerminal(ofErr) ? colour.around(text) : text;
    }

    public void result(Note note) {
        out.println(note.message());
        out.flush();
    }

    public void tell(Note note) {
        tell(note.message());
    }

    public void tell(String message) {
        err.println(message);
        err.flush();
    }

    public void flush() {
        out.flush();
        err.flush();
    }

    /** Flushes, and returns why some output has not been written. */
    public Optional<IOException> writeFailure() {
        flush();
        return outBytes.failure().or(errBytes::failure);
    }

    /** Asks for a yes. Without one, it says that nothing was done. */
    public boolean confirm(String question) throws IOException {
        err.print(question + " [y/N] ");
        flush();
        String answer = new BufferedReader(new InputStreamReader(in, UTF_8)).readLine();
        boolean yes = answer != null && answer.strip().matches("(?i)y|yes");
        if (!yes) {
            tell((answer == null ? "\n" : "") + "Nothing was changed. In a script, add --yes.");
        }
        return yes;
    }
}
