package org.scmt.sweep.run;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The ground for tests that run a sweep. */
abstract class RigTest {
    Rig rig;

    @BeforeEach
    void build(@TempDir Path directory) throws IOException {
        rig = new Rig(directory);
    }

    @AfterEach
    void dismantle() throws Exception {
        rig.close();
    }
}
