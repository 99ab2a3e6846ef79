package org.scmt.daemon.operations.apply;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import org.scmt.api.base.Gzip;
import org.scmt.api.base.Text;
import org.scmt.api.operations.ApplyCalls;
import org.scmt.daemon.operations.clusterfile.Value;
import org.scmt.invoked.Refusal;

/** Gives the bytes of each value in the cluster file, with those that the client has looked up. */
record Values(Map<String, String> found) {
    private static final int MAX_BYTES = 512 * 1024;

    boolean isMissing(Value value) {
        return value instanceof Value.External external
                && found.getOrDefault(external.reference().key(), "").isEmpty();
    }

    byte[] bytes(Value value) {
        byte[] bytes = value instanceof Value.External external
                ? Gzip.unpack(dataOf(external.reference()), MAX_BYTES + 1)
                : ((Value.Literal) value).text().text().getBytes(UTF_8);
        if (bytes.length > MAX_BYTES) {
            throw Refusal.badInput(
                    "This is larger than 512 KiB. Share large files through /cluster, or use: scmt copy");
        }
        return bytes;
    }

    /** A file gives the same text with a byte order mark or Windows line endings. */
    String text(Value value) {
        String text = new String(bytes(value), UTF_8);
        return value instanceof Value.External ? text.replace("\ufeff", "").replace("\r\n", "\n") : text;
    }

    private String dataOf(ApplyCalls.Reference reference) {
        String data = found.getOrDefault(reference.key(), "");
        if (data.isEmpty()) {
            throw Refusal.badInput(
                    reference.variable()
                            ? "The variable " + Text.quote(reference.name())
                                    + " is not set. sudo passes it on only with --preserve-env=NAME."
                            : "There is no file " + Text.quote(reference.name())
                                    + " that you may read. A path starts at the cluster file's folder.");
        }
        return data;
    }
}
