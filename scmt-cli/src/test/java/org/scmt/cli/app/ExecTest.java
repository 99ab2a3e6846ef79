package org.scmt.cli.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.scmt.api.operations.RunItem;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.output.Screen;

/** How results are shown, given what a daemon says. */
class ExecTest {
    final ByteArrayOutputStream out = new ByteArrayOutputStream();
    final ByteArrayOutputStream err = new ByteArrayOutputStream();
    Set<Screen.Trait> traits = Set.of();
    FakeDaemon daemon;

    @BeforeEach
    void start() throws IOException {
        daemon = new FakeDaemon();
    }

    @AfterEach
    void stop() throws IOException {
        daemon.close();
    }

    int scmt(String line, RunItem... items) {
        daemon.answer(Stream.concat(
                        Stream.of(RunItem.of(new RunItem.Begun("r", List.of("n1", "n2", "n3"), List.of()))),
                        Arrays.stream(items))
                .toArray(Record[]::new));
        Screen screen = new Screen(InputStream.nullInputStream(), out, err, traits);
        return Scmt.run(new Context(screen, Map.of("SCMT_TOKEN", "t"), daemon.address()), line.split(" ", -1));
    }

    static RunItem says(String node, String text) {
        return RunItem.of(new RunItem.Output(node, false, text));
    }

    static RunItem ends(String node, int exit) {
        return RunItem.of(new RunItem.Ended(node, exit, null));
    }

    @Test
    void linesAreNeverMixedAndFailuresAreFolded() {
        assertThat(scmt(
                        "exec x",
                        says("n1", "a"),
                        says("n2", "b\n\nc"),
                        says("n1", "d\n"),
                        ends("n1", 0),
                        ends("n2", 3),
                        ends("n3", 3)))
                .isOne();
        assertThat(out).hasToString("n2: b\nn2: \nn1: ad\nn2: c\n");
        assertThat(err).hasToString("scmt: n[2-3]: Exit status 3.\n");
    }

    @Test
    void aNodeCannotSteerATerminal() {
        traits = Set.of(Screen.Trait.TERMINAL_OUT);
        scmt("exec x", says("n1", "\033]0;title\007\033[2Jhello\n"));
        assertThat(out).hasToString("n1: ?]0;title?hello\n");
    }

    @Test
    void equalOutputsArePrintedOnceWithTheCommonestFirst() {
        scmt("exec -b x", says("n1", "odd"), says("n2", "same\n"), says("n3", "sa"), says("n3", "me\n"));
        assertThat(out.toString(UTF_8).replace("-".repeat(15) + "\n", "")).isEqualTo("n[2-3] (2)\nsame\nn1\nodd\n");
    }

    @Test
    void differencesAreAgainstTheCommonest() {
        scmt("exec --diff x", says("n1", "a\nodd\n"), says("n2", "a\nb\n"), says("n3", "a\nb\n"));
        assertThat(out).hasToString("--- n[2-3] (2)\n+++ n1\n@@ -1,2 +1,2 @@\n a\n-b\n+odd\n");
    }

    @Test
    void jsonIsThePromisedOne() {
        scmt(
                "exec --json x",
                says("n1", "\"a\"\n"),
                RunItem.of(new RunItem.Ended("n3", null, "Gone.")),
                ends("n2", 1),
                ends("n1", 0));
        assertThat(out).hasToString("""
                [{"node":"n1","exit":0,"stdout":"\\"a\\"\\n","stderr":"","error":null},\
                {"node":"n2","exit":1,"stdout":"","stderr":"","error":null},\
                {"node":"n3","exit":null,"stdout":"","stderr":"","error":"Gone."}]
                """);
    }

    @Test
    void clushsOptionsAreKeptAndTheCommandsOwnAreLeftAlone() {
        scmt("exec -w n1 -g a,r[1,2] -x n2 -f 2 -u 9 ls -a @file");
        assertThat(daemon.requests.get(0)).contains("""
                {"nodes":"n1,@a,@r[1,2]","except":"n2","user":null,"fanOut":2,"timeLimitSeconds":9,"input":false,"words":["ls","-a","@file"],"inputBytes":0,"merge":false,"raw":true}""");
    }

    @Test
    void thePlainFormAsksWhatPicocliWould() {
        scmt("exec -b -w n1 -w @a -- ls -- -w", says("n1", "a"));
        String plain = out.toString(UTF_8);
        scmt("exec --gather -w n1 -w @a -- ls -- -w", says("n1", "a"));
        assertThat(daemon.requests.get(0)).isEqualTo(daemon.requests.get(1));
        assertThat(out).hasToString(plain + plain);
        assertThat(scmt("exec -w -- ls")).isEqualTo(2);
    }
}
