package org.scmt.daemon.recovery.backup;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.daemon.app.Fixtures;

class ArchiveTest {
    @Test
    void aFileThatIsDeletedAfterItWasListedIsLeftOut(@TempDir Path root) throws IOException {
        Path gone = Fixtures.write(root.resolve("state/a"), "handed over");
        Fixtures.write(root.resolve("state/b"), "kept");
        Map<String, Path> entries = new LinkedHashMap<>();
        StateFiles.gather(root.resolve("state"), "data", entries);
        Files.delete(gone);

        try (OutputStream out = Files.newOutputStream(root.resolve("backup"))) {
            Archive.pack(entries, out);
        }

        assertThat(Fixtures.run(Map.of(), "tar", "-tf", root.resolve("backup").toString())
                        .output())
                .isEqualTo("data/\ndata/b\n");
    }
}
