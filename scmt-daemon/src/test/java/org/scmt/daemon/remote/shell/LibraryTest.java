package org.scmt.daemon.remote.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.daemon.app.Fixtures;

/** The parts of the step library that need no board. */
class LibraryTest {
    @TempDir
    Path directory;

    Result bash(String script) throws IOException {
        return Fixtures.run(
                Map.of(
                        "SCMT_LIB",
                        Fixtures.PROJECT.resolve("event.d/lib/scmt.sh").toString(),
                        "SCMT_DIR",
                        directory.toString()),
                "bash",
                "-c",
                "source $SCMT_LIB; cd $SCMT_DIR; " + script);
    }

    @Test
    void aBlockIsReplacedAndDroppedWithoutTouchingTheRest() throws IOException {
        Path file = Fixtures.write(directory.resolve("hosts"), "first\n\nno newline");
        bash("chmod 640 hosts; put_block $PWD/hosts a <<<one; echo last >>hosts; put_block $PWD/hosts a <<<two");
        assertThat(Files.readString(file))
                .contains("first\n\nno newline\nlast\n", "two")
                .doesNotContain("one");
        assertThat(bash("drop_block $PWD/hosts a; stat -c %a hosts").output()).isEqualTo("640\n");
        assertThat(file).hasContent("first\n\nno newline\nlast\n");
    }

    @Test
    void aBlockThatLostItsEndTakesNothingWithIt() throws IOException {
        Path file = Fixtures.write(directory.resolve("hosts"), "# BEGIN SCMT a: x\nthe admin's\n");
        bash("put_block $PWD/hosts a <<<one; put_block $PWD/hosts a <<<two");
        assertThat(Files.readString(file)).contains("the admin's", "two").doesNotContain("one");
    }

    @Test
    void aValueInATemplateStaysText() throws IOException {
        Fixtures.write(directory.resolve("t"), "{{A}} ${B} {{A}}\r\n");
        assertThat(bash("A='& \\1 {{A}} $(id)'; render t").output())
                .isEqualTo("& \\1 {{A}} $(id) ${B} & \\1 {{A}} $(id)\n");
    }

    @Test
    void aTemplateWithAnUnknownNameLeavesTheOldFile() throws IOException {
        Fixtures.write(directory.resolve("t"), "new {{MISSING}}");
        Path file = Fixtures.write(directory.resolve("config"), "old");
        assertThat(bash("put_template t $PWD/config"))
                .isEqualTo(new Result(1, "t uses {{MISSING}}, which is not set.\n"));
        assertThat(file).hasContent("old");
    }

    @Test
    void aBurstOfLeasesIsSpooledAndStartsOneClientAtATime() throws IOException {
        Path spool = Files.createDirectories(directory.resolve("var/spool/scmt"));
        Fixtures.write(directory.resolve("usr/bin/scmt"), """
                #!/bin/sh
                cd "$SCMT_ROOT" && mkdir running || touch overlapped
                sleep 0.3
                for lease in var/spool/scmt/*_*; do [ ! -e "$lease" ] || { echo "$lease" >>seen; rm "$lease"; }; done
                rmdir running
                """).toFile().setExecutable(true);
        String hook = Fixtures.PROJECT.resolve("dhcpd-hooks/isc").toString();
        bash("export SCMT_ROOT=$PWD; for n in {1..50}; do " + hook + " 0:1e:6:0:0:$n 10.46.0.$n; done");
        assertThat(bash("SCMT_ROOT=$PWD " + hook + " ../x 1").exit()).isEqualTo(2);
        await().atMost(Duration.ofMinutes(1))
                .until(() -> spool.toFile().list().length == 0 && !Files.exists(directory.resolve("running")));
        assertThat(Files.readAllLines(directory.resolve("seen"))).hasSize(50);
        assertThat(directory.resolve("overlapped")).doesNotExist();
    }
}
