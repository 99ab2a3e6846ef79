package org.scmt.api.base;

import java.net.InetSocketAddress;
import java.util.regex.Pattern;
import org.scmt.invoked.Refusal;

/** An IPv4 address, as an unsigned 32-bit number. */
public record Ipv4(long bits) {
    /** No leading zeros, since some programs read 010 as eight. */
    private static final String OCTET = "(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])";

    private static final Pattern DOTTED = Pattern.compile("(" + OCTET + "\\.){3}" + OCTET);

    public static Ipv4 parse(String text) {
        if (!DOTTED.matcher(text.strip()).matches()) {
            throw Refusal.badInput(
                    Text.quote(text)
                            + " is not an IPv4 address. Write four numbers from 0 to 255 without leading zeros, such as 10.46.0.7.");
        }
        long bits = 0;
        for (String octet : text.strip().split("\\.", -1)) {
            bits = bits << 8 | Integer.parseInt(octet);
        }
        return new Ipv4(bits);
    }

    public Ipv4 plus(long count) {
        return new Ipv4(bits + count);
    }

    public InetSocketAddress atPort(int port) {
        return new InetSocketAddress(toString(), port);
    }

    @Override
    public String toString() {
        return (bits >> 24 & 255) + "." + (bits >> 16 & 255) + "." + (bits >> 8 & 255) + "." + (bits & 255);
    }
}
