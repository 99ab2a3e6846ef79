package org.scmt.cli.base.output;

import org.scmt.api.base.Sizes;

/** A progress bar for bytes. It is drawn on a terminal only, and erased at the end. */
public final class ByteBar implements AutoCloseable {
    private static final int WIDTH = 30;
    private static final long REDRAW_NANOS = 100_000_000L;

    private final Screen screen;
    private long lastDrawn = System.nanoTime() - REDRAW_NANOS;

    public ByteBar(Screen screen) {
        this.screen = screen;
    }

    /** The total may be an estimate, so the bar is never quite full. */
    public void show(long done, long total) {
        if (total > 0 && System.nanoTime() - lastDrawn >= REDRAW_NANOS) {
            lastDrawn = System.nanoTime();
            int percent = (int) Math.min(99, 100.0 * done / total);
            int filled = WIDTH * percent / 100;
            draw("[" + screen.paintErr(Colour.GOOD, "#".repeat(filled)) + ".".repeat(WIDTH - filled) + "]  " + percent
                    + "%, " + Sizes.of((double) done) + " of about " + Sizes.of((double) Math.max(done, total)));
        }
    }

    private void draw(String line) {
        if (screen.live()) {
            screen.err().print("\r\033[K" + line);
            screen.err().flush();
        }
    }

    @Override
    public void close() {
        draw("");
    }
}
