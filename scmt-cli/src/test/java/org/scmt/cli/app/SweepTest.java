package org.scmt.cli.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.output.Screen;

/** The command with a real driver in its own process, and a real worker. */
class SweepTest {
    static final String PLAN = "parameter n integer range from 1 to 2\ntask main\nexec test $n -lt 3\nendtask\n";

    final ByteArrayOutputStream out = new ByteArrayOutputStream();
    final ByteArrayOutputStream err = new ByteArrayOutputStream();

    @TempDir
    Path directory;

    SweepDaemon daemon;
    String plan;

    @BeforeEach
    void start() throws IOException {
        daemon = new SweepDaemon(directory);
        plan = Files.writeString(directory.resolve("p.pln"), PLAN).toString();
    }

    @AfterEach
    void stop() throws IOException {
        daemon.close();
    }

    int scmt(String... arguments) {
        Screen screen = new Screen(InputStream.nullInputStream(), out, err, Set.of());
        return Scmt.run(new Context(screen, Map.of("SCMT_TOKEN", SweepDaemon.TOKEN), daemon.address()), arguments);
    }

    @Test
    void expandPrintsJsonOrATable() {
        assertThat(scmt("sweep", "expand", plan, "--json")).isZero();
        assertThat(scmt("sweep", "expand", plan, "--set", "n=10")).isZero();
        assertThat(out).hasToString("[{\"n\":\"1\"},{\"n\":\"2\"}]\nJOB  n\n1    10\n");
    }

    @Test
    void aFaultyPlanIsRefusedBeforeTheDaemonHearsOfIt() throws IOException {
        Files.writeString(Path.of(plan), PLAN.replace("$n", "$m"));
        assertThat(scmt("sweep", "run", plan)).isEqualTo(2);
        assertThat(err.toString(UTF_8)).contains("p.pln:3:11: expected");
        assertThat(daemon.actions).isEmpty();
    }

    @Test
    void runFollowsToTheEndAndNamesWhatIsKept() {
        assertThat(scmt("sweep", "run", plan, "--set", "n=1,2,3")).isOne();
        assertThat(out.toString(UTF_8)).contains("2 of 3 done, 1 failed", "sweep-7/results.csv", "sweep-7/failed");
        assertThat(directory.resolve("sweep-7/failed/3")).isDirectory();

        out.reset();
        assertThat(scmt("sweep", "resume", "7", "--no-wait")).isZero();
        assertThat(out).hasToString("7\n");
        assertThat(scmt("sweep", "wait", "7")).isOne();
    }

    @Test
    void aDriverThatDiesAtStartIsReportedAndItsSweepCancelled() {
        daemon.refusesReports = true;
        assertThat(scmt("sweep", "run", plan)).isOne();
        assertThat(err.toString(UTF_8)).contains("did not start", "No such sweep.");
        assertThat(daemon.actions).endsWith("cancel-sweep");
    }
}
