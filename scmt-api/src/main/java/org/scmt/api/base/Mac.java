package org.scmt.api.base;

import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;
import org.scmt.invoked.Refusal;

/** A hardware address. It prints in lower case, padded, with colons. */
public record Mac(long bits) implements Comparable<Mac> {
    private static final long BROADCAST = 0xffff_ffff_ffffL;

    /** dhcpd drops leading zeros. */
    private static final Pattern OCTETS = Pattern.compile("\\p{XDigit}{1,2}([:. -]\\p{XDigit}{1,2}){5}");

    /** Switches print 001e.0630.0a01, 001e06-300a01 or 001e06300a01. */
    private static final Pattern GROUPS =
            Pattern.compile("(\\p{XDigit}{4}[:.-]){2}\\p{XDigit}{4}|\\p{XDigit}{6}[:-]?\\p{XDigit}{6}");

    public static Mac parse(String text) {
        return tryParse(text)
                .orElseThrow(() -> Refusal.badInput(Text.quote(text)
                        + " is not a board's MAC address. Write six hex numbers, such as 00:1e:06:30:0a:01."));
    }

    public static Optional<Mac> tryParse(String text) {
        String spelling = text.strip();
        long bits = 0;
        if (OCTETS.matcher(spelling).matches()) {
            for (String octet : spelling.split("[:. -]", -1)) {
                bits = bits << 8 | Integer.parseInt(octet, 16);
            }
        } else if (GROUPS.matcher(spelling).matches()) {
            bits = Long.parseLong(spelling.replaceAll("[:.-]", ""), 16);
        }
        return bits == 0 || bits == BROADCAST ? Optional.empty() : Optional.of(new Mac(bits));
    }

    @Override
    public int compareTo(Mac other) {
        return Long.compare(bits, other.bits);
    }

    @Override
    public String toString() {
        HexFormat hex = HexFormat.ofDelimiter(":");
        return hex.formatHex(hex.withDelimiter("").parseHex(hex.toHexDigits(bits, 12)));
    }
}
