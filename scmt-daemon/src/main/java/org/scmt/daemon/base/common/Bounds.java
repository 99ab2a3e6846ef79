package org.scmt.daemon.base.common;

import org.scmt.invoked.Refusal;

public final class Bounds {
    private Bounds() {}

    /** Returns the number if it is in range. Otherwise throws a refusal that names it. */
    public static int check(String what, int number, int least, int most) {
        if (number < least || number > most) {
            throw Refusal.badInput(what + " is a whole number from " + least + " to " + most + ", not " + number + ".");
        }
        return number;
    }
}
