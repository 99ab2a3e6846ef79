package org.scmt.daemon.base.common;

import org.apache.commons.lang3.math.NumberUtils;
import org.scmt.api.base.Text;
import org.scmt.invoked.Refusal;

public final class Bounds {
    private Bounds() {}

    /** Returns the number if it is in range. Otherwise throws a refusal that names it. */
    public static int check(String what, int number, int least, int most) {
        if (number < least || number > most) {
            throw refusal(what, String.valueOf(number), least, most);
        }
        return number;
    }

    public static int parse(String what, String text, int least, int most) {
        int number = NumberUtils.toInt(text.strip(), least - 1);
        if (number < least || number > most) {
            throw refusal(what, Text.quote(text), least, most);
        }
        return number;
    }

    private static Refusal refusal(String what, String given, int least, int most) {
        return Refusal.badInput(what + " is a whole number from " + least + " to " + most + ", not " + given + ".");
    }
}
