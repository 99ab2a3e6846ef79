package org.scmt.api.base;

import java.util.Locale;
import org.scmt.invoked.Refusal;

/** The rule for an account's name. */
public final class UserName {
    private UserName() {}

    /** In lower case, however it was typed. */
    public static String parse(String typed) {
        String name = typed.strip().toLowerCase(Locale.ROOT);
        if (!name.matches("[a-z][a-z0-9._-]{0,31}")) {
            throw Refusal.badInput(
                    Text.quote(typed)
                            + " is not a valid user name. Use up to 32 of a-z, 0-9, dots, hyphens and underscores, with a letter first.");
        }
        return name;
    }
}
