package org.scmt.cli.base.output;

import org.scmt.api.base.Text;
import org.scmt.api.nodes.Health;
import org.scmt.api.nodes.Phase;

/** Colours, named by meaning. The text must be just as clear without them. */
public enum Colour {
    GOOD(32),
    BUSY(33),
    BAD(31),
    NAME(36),
    STRONG(1);

    private final int code;

    Colour(int code) {
        this.code = code;
    }

    public static Colour of(Phase phase) {
        return phase == Phase.READY ? GOOD : phase == Phase.FAILED ? BAD : BUSY;
    }

    public static Colour of(Health health) {
        return health == Health.UP ? GOOD : health == Health.DOWN ? BAD : BUSY;
    }

    String around(String text) {
        return "\033[" + code + "m" + text + "\033[0m";
    }

    /** The width of a text in columns, without its colour codes. */
    static int widthOf(String text) {
        return text.indexOf('\033') < 0 ? text.length() : Text.printable(text).length();
    }
}
