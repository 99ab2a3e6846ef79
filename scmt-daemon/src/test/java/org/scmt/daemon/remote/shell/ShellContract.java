package org.scmt.daemon.remote.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.folders.FolderScanner;

/** What the root shell must do, with real Bash, however it is reached. */
public abstract class ShellContract {
    static final Duration LIMIT = Duration.ofSeconds(30);

    @TempDir
    Path data;

    Shells shells;

    protected abstract Launcher launcher() throws IOException;

    @BeforeEach
    void open() throws IOException {
        shells = new Shells(launcher(), Fixtures.scripts(), data);
    }

    @AfterEach
    void close() {
        shells.close();
    }

    Result run(String script, Map<String, String> variables, Duration limit) throws IOException {
        Path file = Fixtures.write(data.resolve(UUID.randomUUID() + ".sh"), script);
        Map<String, String> all = new HashMap<>(variables);
        all.put("DATA", data.toString());
        return shells.lane("a").run(file, true, data.resolve("state"), all, limit);
    }

    Result run(String script) throws IOException {
        return run(script, Map.of(), LIMIT);
    }

    @Test
    void aStepsStatusAndBothStreamsComeBack() throws IOException {
        assertThat(run("echo out; echo err >&2; exit 3")).isEqualTo(new Result(3, "out\nerr\n"));
        assertThat(run("cat; echo ready")).isEqualTo(new Result(0, "ready\n"));
    }

    @Test
    void aStatusIsNotLostHoweverItsEndFallsAgainstTheTrimmersTicks() throws IOException {
        for (int millis = 490; millis < 500; millis += 2) {
            assertThat(run("sleep 0." + millis)).isEqualTo(Result.QUIET_SUCCESS);
        }
    }

    @Test
    void variablesStayTextAndDoNotLinger() throws IOException {
        String value = "a 'b' \"c\" $(id) `id` \\n\né*";
        assertThat(run("printf %s \"$V\"", Map.of("V", value), LIMIT).output()).isEqualTo(value);
        assertThat(run("echo ${V-unset}").output()).isEqualTo("unset\n");
    }

    @Test
    void aSecretIsOnNoCommandLine() throws IOException {
        assertThat(run(
                                "cat /proc/[0-9]*/cmdline 2>/dev/null | grep -ac 'hush-[0-9]*-hush'",
                                Map.of("V", "hush-7268-hush"),
                                LIMIT)
                        .output())
                .isEqualTo("0\n");
    }

    @Test
    void theOutputOfEveryStepIsTrimmedWhileItRuns() throws IOException {
        String flood =
                "head -c 5000000 /dev/zero | tr '\\0' x; while (($(stat -Lc %s /proc/$$/fd/1) > 99999)); do sleep 0.1; done";
        assertThat(List.of(run(flood), run("true"), run(flood))).allMatch(Result::passed);
    }

    @Test
    void endlessOutputEndsAtTheTimeLimitAndOnlyItsTailIsKept() throws IOException {
        Result result =
                run("while :; do head -c 1000000 /dev/urandom; sleep 0.05; done", Map.of(), Duration.ofSeconds(2));
        assertThat(result.exit()).isEqualTo(124);
        assertThat(result.output()).hasSizeLessThanOrEqualTo(8192).doesNotContain("\033", "\0");
    }

    @Test
    void aBackgroundChildHoldsUpNeitherItsStepNorTheNext() throws IOException {
        assertThat(run("(until [[ -e $DATA/go || ! -d $DATA ]]; do sleep 0.1; done) &")
                        .passed())
                .isTrue();
        assertThat(run("touch $DATA/go").passed()).isTrue();
    }

    @Test
    void aRetryWaitsForItsOrphan() throws IOException {
        CompletableFuture<Void> first = CompletableFuture.runAsync(
                () -> assertThatThrownBy(() -> run("echo begin >>$DATA/log; sleep 1.5; echo end >>$DATA/log"))
                        .isInstanceOf(IOException.class));
        await().until(() -> Files.exists(data.resolve("log")));
        shells.close();
        run("echo retry >>$DATA/log");
        first.join();
        assertThat(data.resolve("log")).hasContent("begin\nend\nretry\n");
    }

    @Test
    void aShellThatWasLeftOpenGivesWayToItsSuccessor() throws IOException {
        run("true");
        try (Shells leftOpen = shells) {
            shells = new Shells(launcher(), Fixtures.scripts(), data);
            assertThat(run("echo new").output()).isEqualTo("new\n");
            assertThatThrownBy(() ->
                            leftOpen.lane("a").sync(data.resolve("late"), Fixtures.folder("a", "x"), false, LIMIT))
                    .isInstanceOf(IOException.class);
        }
    }

    @Test
    void exportsThatAnotherLaneHasReplacedAreSentAgain() throws IOException {
        Path export = data.resolve("export");
        shells.lane("a").sync(export, Fixtures.folder("hosts", "x"), true, LIMIT);
        shells.lane("b").sync(export, Fixtures.folder("other", "x"), true, LIMIT);
        shells.lane("a").sync(export, Fixtures.folder("hosts", "x"), true, LIMIT);
        assertThat(export.resolve("hosts")).hasContent("x");
    }

    @Test
    void aTransferThatHangsGivesWayToo() throws IOException {
        Path work = data.resolve("work/a");
        Launcher.Pipes hanging =
                launcher().start(Scripts.bash(Fixtures.scripts().runner(), work.toString()));
        try (Closeable end = hanging.end()) {
            hanging.input()
                    .write(String.join("\0", "5", "sync", work + "/copy", "digest", "755", "1", "999\n")
                            .getBytes(UTF_8));
            hanging.input().flush();
            await().until(() -> Files.exists(work.resolve("copy")));
            assertThat(shells.lane("a")
                            .sync(work.resolve("copy"), Fixtures.folder("a", "x"), false, LIMIT)
                            .passed())
                    .isTrue();
            assertThat(work.resolve("copy/a")).hasContent("x");
        }
    }

    @Test
    void aStepThatDeletesTheShellsFolderLeavesItUsable() throws IOException {
        assertThat(run("rm -r $DATA/work").passed()).isTrue();
        assertThat(run("flock --nonblock $DATA/work/a true || echo held").output())
                .isEqualTo("held\n");
    }

    @Test
    void aFolderArrivesWholeAndReplacesWhatWasThere() throws IOException {
        byte[] large = new byte[1_000_000];
        new Random(1).nextBytes(large);
        Path source = Files.createDirectories(data.resolve("source/" + "long name ".repeat(12)));
        Files.setPosixFilePermissions(
                Files.write(source.resolve("large"), large), PosixFilePermissions.fromString("rwx------"));
        Path copy = data.resolve("copy");
        Shell shell = shells.lane("a");
        shell.sync(copy, Fixtures.folder("old", "x"), false, LIMIT);
        assertThat(shell.sync(
                                copy,
                                new FolderScanner(List.of(data.resolve("source")))
                                        .scan()
                                        .folder(),
                                true,
                                LIMIT)
                        .passed())
                .isTrue();

        Path arrived = copy.resolve(source.getFileName()).resolve("large");
        assertThat(arrived).hasBinaryContent(large).isExecutable();
        assertThat(copy.resolve("old")).doesNotExist();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(copy)))
                .isEqualTo("rwx------");
    }

    @Test
    void aHostThatTakesNoWritesAnswersAtOnce() throws IOException {
        Files.createDirectories(data.resolve("work/a/output"));
        assertThat(run("true").output()).contains("read-only");
    }

    @Test
    void aFolderThatCannotBeWrittenFailsAndLeavesTheShellUsable() throws IOException {
        Path file = Fixtures.write(data.resolve("file"), "");
        assertThat(shells.lane("a")
                        .sync(file.resolve("under"), Fixtures.folder("a", "x"), false, LIMIT)
                        .output())
                .contains("Not a directory");
        assertThat(run("echo fine").output()).isEqualTo("fine\n");
    }
}
