package org.scmt.sweep.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.scmt.sweep.plan.Plan;

/** The work of "substitute". It streams bytes, so a file may have any size and any encoding. */
final class Substitution {
    /** A brace, a name, and the character after it. */
    private static final int LOOKAHEAD = Plan.MAX_NAME + 2;

    private static final Pattern REFERENCE = Pattern.compile("(\\w++)|\\{(\\w++)}");

    private Substitution() {}

    static void fill(InputStream source, OutputStream target, Map<String, String> values) throws IOException {
        InputStream in = new BufferedInputStream(source);
        OutputStream out = new BufferedOutputStream(target);
        for (int next = in.read(); next >= 0; next = in.read()) {
            String value = next == '$' ? takeKnown(in, values) : null;
            if (value == null) {
                out.write(next);
            } else {
                out.write(value.getBytes(UTF_8));
            }
        }
        out.flush();
    }

    private static @Nullable String takeKnown(InputStream in, Map<String, String> values) throws IOException {
        in.mark(LOOKAHEAD);
        Matcher reference = REFERENCE.matcher(new String(in.readNBytes(LOOKAHEAD), ISO_8859_1));
        in.reset();
        String value = reference.lookingAt() ? values.get(reference.group(reference.group(1) == null ? 2 : 1)) : null;
        if (value != null) {
            in.skipNBytes(reference.end());
        }
        return value;
    }
}
