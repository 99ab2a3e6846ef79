package org.scmt.sweep.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.scmt.api.base.Text;
import org.scmt.api.base.TypedText;
import org.scmt.invoked.Refusal;

/** Where a parameter's values come from. No file is read until the values are needed. */
sealed interface Domain {
    /** Paths are relative to the directory. */
    Values resolve(Path directory) throws IOException;

    record Known(Values values) implements Domain {
        @Override
        public Values resolve(Path directory) {
            return values;
        }
    }

    record Matches(List<String> globs) implements Domain {
        @Override
        public Values resolve(Path directory) throws IOException {
            List<String> paths = new ArrayList<>();
            for (String glob : globs) {
                Glob.matches(directory, glob).stream()
                        .filter(path -> Files.isRegularFile(directory.resolve(path)))
                        .forEach(paths::add);
            }
            if (paths.isEmpty()) {
                throw Refusal.badInput("no file matches " + Text.quote(String.join(" ", globs)));
            }
            return new Values.Listed(paths);
        }
    }

    record Lines(String path) implements Domain {
        private static final int MAX_BYTES = 64 << 20;

        @Override
        public Values resolve(Path directory) throws IOException {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            TypedText.read(directory.resolve(path), InputStream.nullInputStream(), MAX_BYTES)
                    .lines()
                    .filter(line -> !line.isBlank())
                    .forEach(line -> packed.writeBytes((checked(line) + '\0').getBytes(UTF_8)));
            if (packed.size() == 0) {
                throw Refusal.badInput(Text.quote(path) + " is empty");
            }
            return new PackedValues(ByteBuffer.wrap(packed.toByteArray()));
        }

        private String checked(String line) {
            if (line.indexOf('\ufffd') >= 0 || !Type.FROMFILE.allows(line)) {
                throw Refusal.badInput("the line " + Text.quote(line) + " of " + Text.quote(path) + " is not UTF-8 "
                        + Type.FROMFILE.expectation());
            }
            return line;
        }
    }
}
