package org.scmt.api.base;

import java.util.Locale;

public final class Sizes {
    private Sizes() {}

    /** Formats a size such as 20.0 MB. Units are powers of ten, as for SD cards and network speeds. */
    public static String of(double bytes) {
        int power = Math.abs(bytes) < 1000 ? 0 : Math.min(5, (int) (Math.log10(Math.abs(bytes)) / 3));
        return power == 0
                ? Math.round(bytes) + " B"
                : String.format(Locale.ROOT, "%.1f %cB", bytes / Math.pow(1000, power), "kMGTP".charAt(power - 1));
    }
}
